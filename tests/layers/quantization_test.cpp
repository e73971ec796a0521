#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Quantizing takes its dtype from the zero point, an attribute or the default", "[quantization]") {
  const std::string x = "float[n, 6] x, float s";
  check_types({
      {10, x + ", int8 z", "y = QuantizeLinear (x, s) y2 = QuantizeLinear (x, s, z)",
       "uint8[n, 6]; int8[n, 6]"},
      {25, x, "y = QuantizeLinear <output_dtype = 5> (x, s) y2 = QuantizeLinear <output_dtype = 25> (x, s)",
       "int16[n, 6]; uint2[n, 6]"},
      {13, "int8[n, 6] x, float[6] s", "y = DequantizeLinear (x, s)", "float[n, 6]"},
      {21, "int8[n, 6] x, float16[n, 2] s", "y = DequantizeLinear <block_size = 4> (x, s)", "float16[n, 6]"},
      {23, "int4[n] x, float s", "y = DequantizeLinear <output_dtype = 10> (x, s)", "float16[n]"},
      {11, x, "y, y2, y3 = DynamicQuantizeLinear (x)", "uint8[n, 6]; float[]; uint8[]"},
      {17, x + ", int16 z",
       "y = com.microsoft.QuantizeLinear (x, s, z) y2 = com.microsoft.DequantizeLinear (y, s, z)",
       "int16[n, 6]; float[n, 6]"},
  });
  check_faults({
      {13, "int8[n, 6] x, float[5] s", "y = DequantizeLinear (x, s)",
       "shape-mismatch: needs an entry for each of the 6"},
      {21, "int8[n, 6] x, float[n, 3] s", "y = DequantizeLinear <block_size = 4> (x, s)",
       "shape-mismatch: must have shape [n, 2]"},
      {21, x + ", int8 z", "y = QuantizeLinear <output_dtype = 2> (x, s, z)",
       "dtype-mismatch: the output is to be uint8"},
  });
}

TEST_CASE("A quantized layer has the shape of the plain one", "[quantization]") {
  const std::string scales = ", float s, uint8 u, int8 i";
  const std::string image = "uint8[n, 3, h, 8] x, int8[4, 3, 3, 3] w" + scales;
  const std::string matrices = "uint8[n, 4] a, int8[4, 5] b" + scales;
  check_types({
      {10, image + ", int32[4] b", "y = QLinearConv (x, s, u, w, s, i, s, u, b)", "uint8[n, 4, h - 2, 6]"},
      {10, image, "y = ConvInteger <pads = [1, 1, 1, 1]> (x, w, u)", "int32[n, 4, h, 8]"},
      {21, matrices, "y = QLinearMatMul (a, s, u, b, s, i, s, u) y2 = MatMulInteger (a, b)",
       "uint8[n, 5]; int32[n, 5]"},
      {17, matrices,
       R"(y = com.microsoft.QGemm (a, s, u, b, s, i) y2 = com.microsoft.QGemm (a, s, u, b, s, i, "", s, u))",
       "float[n, 5]; uint8[n, 5]"},
      {17, matrices, "y = com.microsoft.MatMulIntegerToFloat (a, b, s, s)", "float[n, 5]"},
      {17, image, "y = com.microsoft.QLinearConcat <axis = 2> (s, u, x, s, u, x, s, u)",
       "uint8[n, 3, 2 * h, 8]"},
      {17, image, "y = com.microsoft.QLinearReduceMean <axes = [2, 3], keepdims = 0> (x, s, u, s, u)",
       "uint8[n, 3]"},
  });
  check_faults({
      {10, "uint8[n, 3] a, int8[4, 5] b", "y = MatMulInteger (a, b)",
       "shape-mismatch: their inner dims are 3 and 4"},
      {10, image, "y = QLinearConv <group = 3> (x, s, u, w, s, i, s, u)", "shape-mismatch: has 3 channels"},
  });
}

TEST_CASE("Weights in blocks of a few bits count by their entries, not their bytes", "[quantization]") {
  const std::string weights = ", uint8[6, 2, 8] w, float[12] scales";
  const std::string product =
      "y = com.microsoft.MatMulNBits <K = 32, N = 6, bits = 4, block_size = 16> (x, w, scales)";
  check_types({
      {17, "float[n, s, 32] x" + weights, product, "float[n, s, 6]"},
      {21, "uint8[9, 16] t, int64[n, s] i, float[9, 2] scales",
       "y = com.microsoft.GatherBlockQuantized <block_size = 16> (t, i, scales)", "float[n, s, 32]"},
      {21, "int4[9, 32] t, int64[n] i, float16[9, 2] scales",
       "y = com.microsoft.GatherBlockQuantized <block_size = 16> (t, i, scales)", "float16[n, 32]"},
  });
  check_faults({{17, "float[n, 16] x" + weights, product,
                 "shape-mismatch: an inner dim of 16, but the weights have 32"}});
}

TEST_CASE("A scale of unknown length is for the whole tensor if the axis does not exist", "[quantization]") {
  check_requirements({{21, "float[4] x, float[n] s", "y = QuantizeLinear (x, s)", "n == 1"}});
  check_faults({{21, "float[4] x, float[4] s", "y = QuantizeLinear (x, s)", "bad-axis: axis 1"}});
}

TEST_CASE("MatMulBnb4 says how its square weights are stored", "[quantization]") {
  const std::string inputs = "float[n, 16] x, uint8[128] w, float[16] m";
  const std::string node = "y = com.microsoft.MatMulBnb4 <K = 16, N = 16, block_size = 16, quant_type = 1";
  const std::string layer = "BlockQuantizedMatMul(depth=16, columns=16, block_size=16, weight_code=nf4";
  check_layers({
      {17, inputs, node + "> (x, w, m)", layer + ")"},
      {17, inputs, node + ", transB = 0> (x, w, m)", layer + ", stored_by_rows=true)"},
  });
}

TEST_CASE("An operand has one scale, or one for each channel of the result", "[quantization]") {
  const std::string parameters = ", float s, uint8 u, int8 i, float[4] four, float[5] five, int8[5] zeros";
  const std::string image = "uint8[n, 3, 8, 8] x, int8[4, 3, 3, 3] w" + parameters;
  const std::string matrices = "uint8[4, 3] a, int8[3, 5] b" + parameters;
  check_types({
      {10, image, "y = QLinearConv (x, s, u, w, four, i, s, u)", "uint8[n, 4, 6, 6]"},
      {21, matrices, "y = QLinearMatMul (a, four, u, b, five, zeros, s, u)", "uint8[4, 5]"},
      {21, matrices, "y = com.microsoft.MatMulIntegerToFloat (a, b, five, s)", "float[4, 5]"},
  });
  check_faults({
      {10, image, "y = QLinearConv (x, s, u, w, five, i, s, u)", "shape-mismatch: takes 1 or 4"},
      {10, image, "y = QLinearConv (x, four, u, w, s, i, s, u)",
       "shape-mismatch: 'four' float[4] has 4 elements"},
      {10, image, "y = QLinearConv (x, s, u, w, s, i, four, u)", "shape-mismatch: for the whole result"},
      {10, image, "y = ConvInteger (x, w, u, zeros)", "shape-mismatch: takes 1 or 4"},
      {21, matrices, "y = QLinearMatMul (a, s, u, b, four, i, s, u)", "shape-mismatch: takes 1 or 5"},
      {21, matrices, "y = com.microsoft.QGemm (a, s, u, b, four, i)", "shape-mismatch: takes 1 or 5"},
      {21, image, "y = com.microsoft.QLinearAdd (x, five, u, x, s, u, s, u)",
       "shape-mismatch: has 5 elements"},
      {21, image, "y = com.microsoft.QLinearGlobalAveragePool (x, s, , s, u)", "arity: x_zero_point"},
  });
}

TEST_CASE("Each block of weights has its bytes, its scale and its zero point", "[quantization]") {
  const std::string inputs =
      "float[n, 40] x, uint8[6, 3, 8] w, uint8[6, 0, 8] none, float[6, 3] s, float[6] few, uint8[6, 2] z";
  const auto product = [](const std::string& attributes, const std::string& operands) {
    return "y = com.microsoft.MatMulNBits <K = 40, N = 6, " + attributes + "> (x, " + operands + ")";
  };
  const std::string table =
      "uint8[5, 16] t, float8e4m3fn[5, 32] f, int64[n] i, float[5, 2] s, float[1, 1] one, uint8[5, 1] z";
  const std::string gather = "y = com.microsoft.GatherBlockQuantized <block_size = ";
  check_types({
      {21, inputs, product("block_size = 16", "w, s, z"), "float[n, 6]"},
      {21, inputs, product("block_size = 16, weight_prepacked = 0", "w, s, s"), "float[n, 6]"},
      {21, inputs, product("block_size = 16", "none, few"), "float[n, 6]"},
      {21, table, gather + "16> (t, i, s, z)", "float[n, 32]"},
      {21, table, gather + "0> (f, i, one)", "float[n, 32]"},
  });
  check_faults({
      {21, inputs, product("block_size = 16", "w, few"),
       "shape-mismatch: must have 18, one for each column and block"},
      {21, inputs, product("block_size = 16, bits = 8", "w, s"), "shape-mismatch: must have 288"},
      {21, inputs, product("block_size = 16", "w, s, w"), "shape-mismatch: must have 12"},
      {21, inputs, product("block_size = 16, bits = 99", "w, s"), "bad-attribute: bits is 99"},
      {21, inputs, product("block_size = 24", "w, s"), "bad-attribute: block_size is 24"},
      {21, table, gather + "32> (t, i, s)", "shape-mismatch: must have shape [5, 1]"},
      {21, table, gather + "16> (t, i, s, t)", "shape-mismatch: must have shape [5, 1]"},
      {21, table, gather + "0> (t, i, one)", "bad-attribute: block_size is 0"},
      {21, table, gather + "16> (f, i, s, f)", "arity: can have none"},
  });
}

TEST_CASE("Weights of small floats tell their own sizes", "[quantization]") {
  const std::string four = "y = com.microsoft.MatMulBlockQuantizedFp4Weight (x, w, s, g, , b)";
  const std::string eight =
      "y = com.microsoft.MatMulBlockQuantizedFp8Weight <block_size = 16> (x, w, s, g, b)";
  const std::string x = "float16[n, 40] x, float g, float16[6] b, ";
  check_types({
      {21, x + "uint8[6, 20] w, uint8[6, 3] s", four, "float16[n, 6]"},
      {21, x + "float8e4m3fn[6, 40] w, float[6, 3] s", eight, "float16[n, 6]"},
  });
  check_macs({{21, x + "uint8[6, 20] w, uint8[6, 3] s", four, "240 * n"}});
  check_faults({
      {21, x + "uint8[6, 40] w, uint8[6, 5] s", four, "shape-mismatch: the weights have 80"},
      {21, x + "float8e4m3fn[6, 40] w, float[6, 2] s", eight, "shape-mismatch: must have shape [6, 3]"},
  });
}

TEST_CASE("QGemm scales its bias with the product", "[quantization]") {
  check_layers({{21, "uint8[n, 4] a, uint8[4, 5] b, float s, uint8 u, int32[5] c",
                 "y = com.microsoft.QGemm <alpha = 2.0> (a, s, u, b, s, u, c)",
                 "QuantizedGemm(alpha=2, beta=2, operands=3, result=real)"}});
}

}  // namespace strata::test
