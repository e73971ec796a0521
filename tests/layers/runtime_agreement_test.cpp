// Each row gives what ONNX Runtime 1.26 does, on the CPU and without optimizations.

#include "support/models.hpp"

namespace strata::test {
namespace {

std::string ints(const std::string& name, const std::string& values) {
  return text("{} = Constant <value_ints = [{}]> () ", name, values);
}
std::string floats(const std::string& name, const std::string& values) {
  return text("{} = Constant <value_floats = [{}]> () ", name, values);
}

TEST_CASE("Where the specification and ONNX Runtime differ, shapes follow the runtime", "[agreement]") {
  const auto [opset, inputs, body, expected] = GENERATE(table<int, std::string, std::string, std::string>({
      {17, "float[1, 1, 8] x", "y = MaxPool <kernel_shape = [1], strides = [2], ceil_mode = 1> (x)",
       "float[1, 1, 4]"},
      {17, "float[1, 1, 8] x",
       R"(y = MaxPool <kernel_shape = [3], strides = [2], ceil_mode = 1, auto_pad = "VALID"> (x))",
       "float[1, 1, 4]"},
      {17, "float[1, 1, 9] x",
       R"(y = MaxPool <kernel_shape = [3], dilations = [2], auto_pad = "SAME_UPPER"> (x))", "float[1, 1, 7]"},
      {17, "float[1, 1, 2] x", "y = MaxPool <kernel_shape = [3], strides = [2]> (x)", "float[1, 1, 1]"},
      {17, "float[1, 1, 5] x, float[1, 1, 2] w",
       R"(y = ConvTranspose <strides = [3], auto_pad = "SAME_UPPER"> (x, w))", "float[1, 1, 14]"},
      {17, "float[5] x", ints("s", "-1") + ints("e", "9223372036854775807") + "y = Slice (x, s, e, s, s)",
       "float[5]"},
      {17, "float[10] x", floats("s", "0.7") + R"(y = Resize (x, "", s))", "float[7]"},
      {17, "float[8] x",
       floats("r", "0.0, 0.5") + floats("s", "2.0") +
           R"(y = Resize <coordinate_transformation_mode = "tf_crop_and_resize"> (x, r, s))",
       "float[16]"},
      {17, "float[2, 1] x", "a = Constant <value = int64[0] {}> ()  y = Squeeze (x, a)", "float[2]"},
      {17, "float[2, 3] x",
       "n = Constant <value_int = 1> ()  y = SplitToSequence <axis = 1, keepdims = 0> (x, n)",
       "sequence(float[2])"},
      {18, "float[4] x", "a, b, y = Split <num_outputs = 3> (x)",
       "error[shape-mismatch] a (Split): 'x' float[4] has 4 on that axis, which leaves nothing for the last "
       "of 3 "
       "parts"},
      {17, "float[1, 1, 0] x", "y = GlobalAveragePool (x)",
       "error[shape-mismatch] y (GlobalAveragePool): spatial axis 0 of 'x' float[1, 1, 0] is empty"},
      {17, "float[0, 1, 0] x", "y = GlobalAveragePool (x)", "float[0, 1, 1]"},
      {17, "float x", "y = NonZero (x)", "int64[1, u0]"},
      {17, "float[1, 3, 4] x, int64[n, 1] i", "y = GatherND <batch_dims = 1> (x, i)", "float[n, 4]"},
      {17, "float[3] x, float[3, 2] w", "y = Gemm (x, w)", "float[1, 2]"},
      {17, "float[1, 0] a, float[4, 3] b", "y = Concat <axis = 1> (a, b)",
       "warning[shape-mismatch] y (Concat): shapes [1, 0] and [4, 3] must agree except on axis 1; the empty "
       "one is skipped, as ONNX Runtime does"},
      {23, "float[1, 2, 3, 8] x, float[2, 4] c, int64[1, 3] i", "y = RotaryEmbedding (x, c, c, i)",
       "error[shape-mismatch] y (RotaryEmbedding): 'c' float[2, 4] must have a row for each position of 'x' "
       "float[1, 2, 3, 8]"},
  }));
  CAPTURE(inputs, body);
  CHECK(type_of(parse_body(opset, inputs, body)) == expected);
}

}  // namespace
}  // namespace strata::test
