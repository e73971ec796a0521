#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Losses and optimizers follow their operands", "[training]") {
  const std::string scores = "float[n, 5, d] x, int64[n, d] t";
  const std::string state = "float r, int64 t, float[n] a, float[m, 2] b";
  check_types({
      {13, scores,
       R"(y = NegativeLogLikelihoodLoss (x, t) y2 = NegativeLogLikelihoodLoss <reduction = "none"> (x, t))",
       "float[]; float[n, d]"},
      {13, scores, R"(y, y2 = SoftmaxCrossEntropyLoss <reduction = "sum"> (x, t))",
       "float[]; float[n, 5, d]"},
      {13, state, "y, y2, y3, y4 = ai.onnx.preview.training.Adagrad (r, t, a, b, a, b, a, b)",
       "float[n]; float[m, 2]; float[n]; float[m, 2]"},
      {13, state, "y, y2, y3 = ai.onnx.preview.training.Adam (r, t, b, b, b, b)",
       "float[m, 2]; float[m, 2]; float[m, 2]"},
      {13, state,
       R"(y, y2 = ai.onnx.preview.training.Momentum <alpha = 0.9, beta = 0.1, mode = "nesterov", norm_coefficient = 0.0> (r, t, a, a, a))",
       "float[n]; float[n]"},
      {13, "float[n] a, float b",
       R"(c = Add (a, b) y, y2 = ai.onnx.preview.training.Gradient <xs = ["a", "b"], y = "c"> (a, b))",
       "float[n]; float[]"},
  });
  check_faults({
      {13, scores + ", float[4] w", "y = NegativeLogLikelihoodLoss (x, t, w)",
       "shape-mismatch: must have shape [5]"},
      {13, state, "y, y2 = ai.onnx.preview.training.Adagrad (r, t, a, a)",
       "arity: takes 2 and then 3 for each tensor"},
  });
}

}  // namespace strata::test
