#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Images in NCHWc order have the shapes of plain ones, with padded channels", "[tiled]") {
  const std::string tiled = "com.microsoft.nchwc.";
  check_types({
      {18, "float[n, 3, h, 8] x, float[16, 3, 3, 3] w",
       "y2 = " + tiled + R"(Conv <activation = "Relu"> (x, w) y3 = )" + tiled +
           "MaxPool <kernel_shape = [1, 2], strides = [1, 2]> (y2) y4 = " + tiled +
           "Upsample <scales = [1, 1, 2, 2]> (y3) y = " + tiled +
           "ReorderOutput <channels = 10, channels_last = 1> (y4)",
       "float[n, 2 * h - 4, 6, 10]; float[n, 16, h - 2, 6]; float[n, 16, h - 2, 3]; float[n, 16, 2 * h - 4, "
       "6]"},
      {18, "float[n, h, 8, 32] x",
       "y = " + tiled + "ReorderInput <channels_last = 1> (x) y2 = " + tiled + "GlobalAveragePool (y)",
       "float[n, 32, h, 8]; float[n, 32, 1, 1]"},
      // The padding depends on the processor.
      {18, "float[n, 20, h, 8] x", "y = " + tiled + "ReorderInput (x)", "float[n, ?, h, 8]"},
  });
  check_macs({{18, "float[n, 3, 4, 4] x, float[16, 3, 3, 3] w", "y = " + tiled + "Conv (x, w)", "1728 * n"}});
  check_faults({{18, "float[n, 8, h, 8] x", "y = " + tiled + "ReorderOutput <channels = 10> (x)",
                 "shape-mismatch: channels is 10"}});
}

TEST_CASE("Matrices in cuBLAS's orders have the shapes of plain ones", "[tiled]") {
  const std::string inputs = "int8[n, s, 8] x, int8[8, 6] w, float q, float[6] b, float[8] g";
  const std::string product =
      "y = com.microsoft.QOrderedMatMul <order_A = 1, order_B = 0, order_Y = 1> (x, q, w, q, q, b)";
  check_types({
      {18, "float16[n, 8] x, float q",
       "y = com.microsoft.QuantizeWithOrder <order_input = 1, order_output = 2> (x, q) y2 = "
       "com.microsoft.DequantizeWithOrder <order_input = 2, order_output = 1, to = 1> (y, q)",
       "int8[n, 8]; float[n, 8]"},
      {18, inputs, product, "int8[n, s, 6]"},
      {18, inputs,
       "y = com.microsoft.QOrderedGelu <order_X = 2> (x, q, q) y2 = com.microsoft.QOrderedLayerNormalization "
       "(x, q, g, g, q)",
       "int8[n, s, 8]; int8[n, s, 8]"},
      {18, inputs,
       "y = com.microsoft.QOrderedAttention <num_heads = 2, order_input = 1, order_weight = 0, order_output "
       "= 1> (x, q, q, q, q, w, w, w, q, q, q, b, b, b, q, q, q)",
       "int8[n, s, 6]"},
  });
  check_macs({{18, inputs, product, "48 * n * s"}});
  check_faults({{18, "int8[n, s, 7] x, int8[8, 6] w, float q, float[6] b", product,
                 "shape-mismatch: different inner dims"}});
}

}  // namespace strata::test
