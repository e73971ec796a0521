#include "support/cases.hpp"
#include "support/models.hpp"

namespace strata::test {

TEST_CASE("Conv slides its kernel over any number of axes", "[convolution]") {
  const std::string x = "float[n, 4, h, 9] x, float[8, 4, 3, 3] k";
  check_types({
      {1, x, "y = Conv (x, k)", "float[n, 8, h - 2, 7]"},
      {11, x, "y = Conv <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (x, k)",
       "float[n, 8, (h + 1) // 2, 5]"},
      {22, x, "y = Conv <dilations = [2, 3], pads = [0, 1, 1, 0]> (x, k)", "float[n, 8, h - 3, 4]"},
      {11, x, R"(y = Conv <auto_pad = "SAME_LOWER", strides = [3, 2]> (x, k))",
       "float[n, 8, (h + 2) // 3, 5]"},
      {11, "float[n, 4, t] x, float[6, 2, 5] k, float[6] b", "y = Conv <group = 2> (x, k, b)",
       "float[n, 6, t - 4]"},
      {11, "float[n, 1, d, 4, 4] x, float[2, 1, 1, 2, 3] k", R"(y = Conv <auto_pad = "VALID"> (x, k))",
       "float[n, 2, d, 3, 2]"},
      {11, "float[] x, float[8, 4, 3, 3] k", "y = Conv (x, k)", "float[?, 8, ?, ?]"},
      {17, x, R"(y = com.microsoft.FusedConv <activation = "Relu"> (x, k))", "float[n, 8, h - 2, 7]"},
      {17, "float16[n, h, 9, 4] x, float16[8, 3, 5, 4] k",
       R"(y = com.microsoft.NhwcFusedConv <activation = "Relu"> (x, k))", "float16[n, h - 2, 5, 8]"},
      {17, "float[n, h, 9, 4] x, float[8, 3, 5, 4] k", "y = com.microsoft.NhwcConv (x, k)",
       "float[n, h - 2, 5, 8]"},
  });
  check_requirements({{11, x, "y = Conv (x, k)", "h >= 3"}});
  check_faults({
      {11, x, "y = Conv <group = 2> (x, k)", "shape-mismatch: has 4 channels"},
      {11, x, "y = Conv <dilations = [1, 5]> (x, k)", "shape-mismatch: the window spans 11"},
      {11, x, "y = Conv <strides = [0, 1]> (x, k)", "bad-attribute: must all be at least 1"},
      {11, x, "y = Conv <kernel_shape = [5, 5]> (x, k)", "shape-mismatch: kernel_shape is [5, 5]"},
      {11, x + ", float[4] b", "y = Conv (x, k, b)", "shape-mismatch: there are 8 filters"},
  });
}

TEST_CASE("ConvTranspose undoes the size of a convolution", "[convolution]") {
  const std::string x = "float[n, 4, h, 5] x, float[4, 3, 3, 3] k";
  check_types({
      {1, x, "y = ConvTranspose (x, k)", "float[n, 3, h + 2, 7]"},
      {11, x,
       "y = ConvTranspose <group = 2, strides = [2, 2], dilations = [1, 2], pads = [1, 0, 1, 3], "
       "output_padding = [1, 1]> (x, k)",
       "float[n, 6, 2 * h, 11]"},
      {11, x, R"(y = ConvTranspose <auto_pad = "SAME_UPPER", strides = [2, 3]> (x, k))",
       "float[n, 3, 2 * h, 15]"},
      {11, "float[n, 4, 4, 5] x, float[4, 3, 3, 3] k",
       "y = ConvTranspose <strides = [2, 2], output_shape = [8, 10]> (x, k)", "float[n, 3, 8, 10]"},
      // The specification says 15; ONNX Runtime does not pad a kernel that is shorter than the stride.
      {11, "float[n, 1, 5] x, float[1, 1, 2] k",
       R"(y = ConvTranspose <auto_pad = "SAME_UPPER", strides = [3]> (x, k))", "float[n, 1, 14]"},
  });
  check_faults({{11, "float[n, 3, h] x, float[4, 3, 3] k", "y = ConvTranspose (x, k)",
                 "shape-mismatch: has 3 channels"}});
}

TEST_CASE("Deformable and causal convolutions, and Col2Im", "[convolution]") {
  const std::string blocks =
      "<int64[2] image = {4, 5}, int64[2] block = {2, 2}> y = Col2Im (x, image, block)";
  check_types({
      {19, "float[n, 2, 5, 5] x, float[3, 2, 2, 2] k, float[n, 8, 4, 4] o", "y = DeformConv (x, k, o)",
       "float[n, 3, 4, 4]"},
      {27, "float[n, 6, t] x, float[6, 1, 4] k", "y, y2 = CausalConvWithState (x, k)",
       "float[n, 6, t]; float[n, 6, 3]"},
      {18, "float[n, 12, 12] x", blocks, "float[n, 3, 4, 5]"},
  });
  check_faults({
      {19, "float[n, 2, 5, 5] x, float[3, 2, 2, 2] k, float[n, 4, 4, 4] o", "y = DeformConv (x, k, o)",
       "shape-mismatch: must have shape [n, 8, 4, 4]"},
      {18, "float[n, 12, 11] x", blocks, "shape-mismatch: has 11 columns"},
  });
}

TEST_CASE("Too long an output padding is a warning only beside an output shape", "[convolution]") {
  const std::string inputs = "float[1, 1, 5] x, float[1, 1, 3] w";
  const Graph graph =
      parse_body(17, inputs, "y = ConvTranspose <output_shape = [7], output_padding = [0, 0]> (x, w)");
  CHECK(graph.ok());
  CHECK(diagnostics_of(graph).starts_with("warning[bad-attribute]"));
  check_faults({{17, inputs, "y = ConvTranspose <output_padding = [0, 0]> (x, w)",
                 "shape-mismatch: needs 1 entries"}});
}

TEST_CASE("Output padding only adds", "[convolution]") {
  check_faults({{17, "float[1, 1, 5] x, float[1, 1, 3] w", "y = ConvTranspose <output_padding = [-2]> (x, w)",
                 "bad-attribute: must not be negative"}});
}

TEST_CASE("A causal convolution's state covers what its kernel looks back at", "[convolution]") {
  const std::string w = ", float[6, 1, 3] w";
  const std::string node = "com.microsoft.CausalConvWithState ";
  check_types({
      {29, "float[n, 6, s] x" + w, "y, y2 = CausalConvWithState <dilation = 2> (x, w)",
       "float[n, 6, s]; float[n, 6, 4]"},
      {21, "float[n, 6, s] x" + w, "y, y2 = " + node + "<state_window = 5> (x, w)",
       "float[n, 6, s]; float[5, n, 6, 2]"},
      {21, "float[n, s, 2, 3] x" + w, "y, y2 = " + node + "<channels_last = 1> (x, w)",
       "float[n, s, 2, 3]; float[n, 2, 2, 3]"},
      {21, "float[n, s, 9] x" + w,
       "y, y2, y3 = " + node +
           "<channels_last = 1, input_channels = 6, input_channel_offset = 3, state_channels_last = 0, "
           "state_length = 4, state_update_capacity = 7> (x, w)",
       "float[n, s, 6]; float[n, 6, 4]; float[n, 7, 6]"},
  });
  check_faults({
      {29, "float[n, 6, s] x, float[n, 6, 2] past" + w,
       "y, y2 = CausalConvWithState <dilation = 2> (x, w, , past)",
       "shape-mismatch: must have shape [n, 6, 4]"},
      {21, "float[n, 6, s] x" + w, "y, y2 = " + node + "<state_length = 1> (x, w)",
       "shape-mismatch: the kernel looks back 2"},
  });
}

}  // namespace strata::test
