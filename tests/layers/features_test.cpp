#include "support/cases.hpp"
#include "support/models.hpp"

namespace strata::test {

TEST_CASE("Feature transforms keep the rows", "[features]") {
  const std::string x = "float[n, 3] x";
  check_types({
      {17, x + ", int64[k] i", "y = ai.onnx.ml.ArrayFeatureExtractor (x, i)", "float[n, k]"},
      {17, x, "y = ai.onnx.ml.Binarizer (x) y2 = ai.onnx.ml.Imputer <imputed_value_floats = [0.0]> (x)",
       "float[n, 3]; float[n, 3]"},
      {17, "int64[n, 3] x",
       "y = ai.onnx.ml.Scaler <scale = [2.0], offset = [0.0]> (x) y2 = ai.onnx.ml.Normalizer (x)",
       "float[n, 3]; float[n, 3]"},
      {17, "string[n] x", R"(y = ai.onnx.ml.LabelEncoder <keys_strings = ["a"], values_floats = [1.0]> (x))",
       "float[n]"},
      {17, "int64[n] x", R"(y = ai.onnx.ml.CategoryMapper <cats_strings = ["a"], cats_int64s = [1]> (x))",
       "string[n]"},
      {17, "int64[n, 1] x", "y = ai.onnx.ml.OneHotEncoder <cats_int64s = [1, 2, 4]> (x)", "float[n, 1, 3]"},
      {17, x, "y = ai.onnx.ml.FeatureVectorizer <inputdimensions = [3, 2]> (x, x)", "float[n, 5]"},
      {17, "map(string, double) m", R"(y = ai.onnx.ml.DictVectorizer <string_vocabulary = ["a", "b"]> (m))",
       "double[1, 2]"},
      {17, "map(int64, float) m",
       R"(y = ai.onnx.ml.CastMap <cast_to = "TO_INT64", map_form = "SPARSE", max_map = 4> (m) y2 = ai.onnx.ml.CastMap (m))",
       "int64[1, 4]; float[1, ?]"},
      {17, x, "y = ai.onnx.ml.ZipMap <classlabels_int64s = [1, 2, 3]> (x)", "sequence(map(int64, float[]))"},
  });
  check_faults({
      {17, x, "<int64[1] i = {3}> y = ai.onnx.ml.ArrayFeatureExtractor (x, i)",
       "bad-index: index 3 is out of range"},
      {17, x, "y = ai.onnx.ml.Scaler <scale = [1.0, 2.0], offset = [0.0, 0.0]> (x)",
       "shape-mismatch: has 3 features"},
      {17, "int64[n] x", "y = ai.onnx.ml.LabelEncoder <keys_int64s = [1, 2], values_int64s = [1]> (x)",
       "bad-attribute: 2 keys, but 1 values"},
      {17, x, "y = ai.onnx.ml.ZipMap <classlabels_int64s = [1, 2]> (x)", "shape-mismatch: each of 2 labels"},
  });
}

TEST_CASE("The first LabelEncoder maps both ways", "[features]") {
  const Graph graph =
      parse_text(R"(<ir_version: 3, opset_import: ["ai.onnx.ml" : 1]> model (string[n] x) => (y) {
      places = ai.onnx.ml.LabelEncoder <classes_strings = ["a", "b"]> (x)
      y = ai.onnx.ml.LabelEncoder <classes_strings = ["a", "b"]> (places)})");
  CHECK(type_of(graph, "places") == "int64[n]");
  CHECK(type_of(graph) == "string[n]");
}

}  // namespace strata::test
