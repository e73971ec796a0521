#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Every pooling counts its windows alike", "[pooling]") {
  for (const std::string op : {"MaxPool", "AveragePool", "LpPool"}) {
    check_types({
        {7, "float[n, 3, h, 9] x",
         "y = " + op + " <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (x)",
         "float[n, 3, (h + 1) // 2, 5]"},
        {22, "float[n, 3, d, 9, 9] x",
         "y = " + op + R"( <kernel_shape = [2, 2, 3], dilations = [1, 3, 2], auto_pad = "VALID"> (x))",
         "float[n, 3, d - 1, 6, 5]"},
        {22, "float[n, 3, 8] x", "y = " + op + " <kernel_shape = [3], strides = [2], ceil_mode = 1> (x)",
         "float[n, 3, 4]"},
        {11, "float[n, 3, t] x",
         "y = " + op + R"( <kernel_shape = [3], strides = [2], auto_pad = "SAME_UPPER"> (x))",
         "float[n, 3, (t + 1) // 2]"},
    });
  }
  for (const std::string op : {"GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"})
    check_types({{13, "float[n, 3, d, h, w] x", "y = " + op + " (x)", "float[n, 3, 1, 1, 1]"}});
  check_faults({
      {12, "float[n, 3, h, w] x", "y = MaxPool <kernel_shape = [2]> (x)",
       "shape-mismatch: 2 spatial axes need 2"},
      {12, "float[n, 3, h] x", "y = MaxPool (x)", "bad-attribute: kernel_shape"},
      {12, "float[n, 3, 2] x", "y = MaxPool <kernel_shape = [5]> (x)", "shape-mismatch: the window spans 5"},
  });
}

TEST_CASE("Pooling follows ONNX Runtime where the specification differs", "[pooling]") {
  check_types({
      {12, "float[n, 1, 8] x", "y = MaxPool <kernel_shape = [1], strides = [2], ceil_mode = 1> (x)",
       "float[n, 1, 4]"},
      {12, "float[n, 1, 8] x",
       R"(y = MaxPool <kernel_shape = [3], strides = [2], ceil_mode = 1, auto_pad = "VALID"> (x))",
       "float[n, 1, 4]"},
      {12, "float[n, 1, 9] x",
       R"(y = MaxPool <kernel_shape = [3], dilations = [2], auto_pad = "SAME_UPPER"> (x))", "float[n, 1, 7]"},
      {12, "float[n, 1, 2] x", "y = MaxPool <kernel_shape = [3], strides = [2]> (x)", "float[n, 1, 1]"},
  });
}

TEST_CASE("Unpooling and regions", "[pooling]") {
  const std::string x = "float[n, 3, h, w] x";
  check_types({
      {11, "float[n, 3, 8] x",
       "y, y2 = MaxPool <kernel_shape = [2], strides = [2]> (x) y3 = MaxUnpool <kernel_shape = [2], strides "
       "= [2]> (y, y2)",
       "float[n, 3, 4]; int64[n, 3, 4]; float[n, 3, 8]"},
      {11, x,
       "p, i = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (x) s = Shape (x) y = MaxUnpool "
       "<kernel_shape = [2, 2], strides = [2, 2]> (p, i, s)",
       "float[n, 3, h, w]"},
      {1, x + ", float[r, 5] rois", "y = MaxRoiPool <pooled_shape = [2, 4]> (x, rois)", "float[r, 3, 2, 4]"},
      {16, x + ", float[r, 4] rois, int64[r] i",
       "y = RoiAlign <output_height = 7, output_width = 5> (x, rois, i)", "float[r, 3, 7, 5]"},
      {10, x + ", float[r, 4] rois, int64[r] i", "y = RoiAlign (x, rois, i)", "float[r, 3, 1, 1]"},
  });
  check_faults({{16, x + ", float[r, 5] rois, int64[r] i", "y = RoiAlign (x, rois, i)",
                 "shape-mismatch: must have shape"}});
}

TEST_CASE("MaxUnpool needs an index for each element", "[pooling]") {
  check_faults(
      {{17, "float[1, 1, 2, 2] x, int64[1, 1, 2, 3] i", "y = MaxUnpool <kernel_shape = [2, 2]> (x, i)",
        "shape-mismatch: must have shape [1, 1, 2, 2]"}});
}

}  // namespace strata::test
