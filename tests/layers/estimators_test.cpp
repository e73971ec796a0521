#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Estimators give a label and scores for each row", "[estimators]") {
  const std::string x = "float[n, 2] x";
  const std::string stump =
      R"(nodes_treeids = [0, 0, 0], nodes_nodeids = [0, 1, 2], nodes_featureids = [1, 0, 0],
      nodes_modes = ["BRANCH_LEQ", "LEAF", "LEAF"], nodes_values = [0.5, 0.0, 0.0],
      nodes_truenodeids = [1, 0, 0], nodes_falsenodeids = [2, 0, 0], )";
  const std::string regressor = "y = ai.onnx.ml.TreeEnsembleRegressor <" + stump +
                                "n_targets = 2, target_treeids = [0, 0], target_nodeids = [1, 2], target_ids "
                                "= [0, 1], target_weights = [1.0, 1.0]> (x)";
  check_types({
      {17, x,
       R"(y, y2 = ai.onnx.ml.LinearClassifier <coefficients = [1.0, 2.0], intercepts = [0.0], classlabels_strings = ["no", "yes"]> (x))",
       "string[n]; float[n, 2]"},
      {17, x, "y = ai.onnx.ml.LinearRegressor <coefficients = [1.0, 2.0], intercepts = [0.0]> (x)",
       "float[n, 1]"},
      {17, x,
       "y = ai.onnx.ml.SVMRegressor <coefficients = [1.0, 2.0], rho = [0.0], kernel_params = [1.0, 0.0, "
       "3.0]> (x)",
       "float[n, 1]"},
      {17, x,
       "y, y2 = ai.onnx.ml.SVMClassifier <coefficients = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0], rho = [0.0, 0.0, "
       "0.0], kernel_params = [1.0, 0.0, 3.0], classlabels_ints = [1, 2, 3]> (x)",
       "int64[n]; float[n, 3]"},
      {17, x, regressor, "float[n, 2]"},
      {17, x,
       "y, y2 = ai.onnx.ml.TreeEnsembleClassifier <" + stump +
           "classlabels_int64s = [4, 5, 6], class_treeids = [0, 0], class_nodeids = [1, 2], class_ids = [0, "
           "2], class_weights = [1.0, 1.0]> (x)",
       "int64[n]; float[n, 3]"},
  });
  check_faults({
      {17, "float[n, 1] x", regressor, "bad-index: a tree reads feature 1"},
      {17, "float[n, 3] x", "y = ai.onnx.ml.LinearRegressor <coefficients = [1.0, 2.0]> (x)",
       "shape-mismatch: more features than 2 coefficients cover"},
  });
}

}  // namespace strata::test
