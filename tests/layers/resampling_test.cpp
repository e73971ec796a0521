#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Resize and Upsample scale sizes, in every form", "[resampling]") {
  const std::string x = "float[n, 3, h, 10] x";
  check_types({
      {1, x, "y = Upsample <height_scale = 2.0, width_scale = 3.0> (x)", "float[n, 3, 2 * h, 30]"},
      {7, x, "y = Upsample <scales = [1.0, 1.0, 2.0, 1.5]> (x)", "float[n, 3, 2 * h, 15]"},
      {9, x, R"(<float[4] s = {1, 1, 2, 2}> y = Upsample <mode = "linear"> (x, s))",
       "float[n, 3, 2 * h, 20]"},
      {10, x, "<float[4] s = {1, 1, 0.5, 0.25}> y = Resize (x, s)", "float[n, 3, h // 2, 2]"},
      {11, x,
       "<float[0] e = {}, int64[4] k = {1, 1, 3, 2}> a = Shape (x) s = Mul (a, k) y = Resize (x, e, e, s)",
       "float[n, 3, 3 * h, 20]"},
      // 10 * 0.7 is 7 in float32, which ONNX Runtime computes in.
      {13, x, R"(<float[4] s = {1, 1, 1, 0.7}> y = Resize (x, "", s))", "float[n, 3, h, 7]"},
      {13, x, R"(<float[4] s = {1, 1, 1.3, 1}> y = Resize (x, "", s))", "float[n, 3, ?, 10]"},
      {13, x + ", float[4] s", R"(y = Resize (x, "", s))", "float[?, ?, ?, ?]"},
      {18, x, R"(<int64[2] s = {7, 5}> y = Resize <axes = [3, 2]> (x, "", "", s))", "float[n, 3, 5, 7]"},
  });
  check_faults({
      {13, x, "y = Resize (x)", "arity: exactly one of scales and sizes"},
      {13, x, R"(<float[2] s = {2, 2}> y = Resize (x, "", s))", "shape-mismatch: has 2 scales, but 4 axes"},
      {10, x, "<float[4] s = {1, 1, 0, 1}> y = Resize (x, s)", "bad-value: must all be above 0"},
  });
}

TEST_CASE("Resize keeps the aspect ratio under each policy", "[resampling]") {
  const auto resized = [](const std::string& policy) {
    return R"(<int64[2] s = {6, 6}> y = Resize <axes = [2, 3], keep_aspect_ratio_policy = ")" + policy +
           R"("> (x, "", "", s))";
  };
  const std::string x = "float[n, 3, 4, 12] x";
  check_types({
      {18, x, resized("stretch"), "float[n, 3, 6, 6]"},
      {18, x, resized("not_larger"), "float[n, 3, 2, 6]"},
      {18, x, resized("not_smaller"), "float[n, 3, 6, 18]"},
  });
}

TEST_CASE("Grids and decoded images", "[resampling]") {
  check_types({
      {16, "float[n, 3, h, w] x, float[n, a, b, 2] g", R"(y = GridSample <mode = "bilinear"> (x, g))",
       "float[n, 3, a, b]"},
      {20, "float[n, 3, d, h, w] x, float[n, a, b, c, 3] g", R"(y = GridSample <mode = "linear"> (x, g))",
       "float[n, 3, a, b, c]"},
      {20, "float[n, 2, 3] t, float[n, 3, h, w] x", "s = Shape (x) y = AffineGrid (t, s)",
       "float[n, h, w, 2]"},
      {20, "uint8[n] x", R"(y = ImageDecoder (x) y2 = ImageDecoder <pixel_format = "Grayscale"> (x))",
       "uint8[?, ?, 3]; uint8[?, ?, 1]"},
  });
  check_faults({{16, "float[n, 3, h, w] x, float[n, a, b, 3] g", "y = GridSample (x, g)",
                 "shape-mismatch: must hold 2 coordinates"}});
}

}  // namespace strata::test
