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

TEST_CASE("Normalizations keep the shape, and give their statistics", "[normalization]") {
  const std::string image = "float[n, 4, h, w] x, float[4] p";
  const std::string tokens = "float[n, s, 8] x, float[8] p";
  check_types({
      {6, image, "y = BatchNormalization <is_test = 1> (x, p, p, p, p)", "float[n, 4, h, w]"},
      {7, "float[n, 4, 5] x, float[4, 5] p", "y = BatchNormalization <spatial = 0> (x, p, p, p, p)",
       "float[n, 4, 5]"},
      {15, image, "y, y2, y3 = BatchNormalization <training_mode = 1> (x, p, p, p, p)",
       "float[n, 4, h, w]; float[4]; float[4]"},
      {6, image, "y = InstanceNormalization (x, p, p)", "float[n, 4, h, w]"},
      {21, image, "y = GroupNormalization <num_groups = 2> (x, p, p)", "float[n, 4, h, w]"},
      {13, image,
       "y = LRN <size = 3> (x) y2 = LpNormalization <p = 1> (x) y3 = MeanVarianceNormalization (x)",
       "float[n, 4, h, w]; float[n, 4, h, w]; float[n, 4, h, w]"},
      {17, tokens, "y, y2, y3 = LayerNormalization (x, p, p)",
       "float[n, s, 8]; float[n, s, 1]; float[n, s, 1]"},
      {17, "float16[n, 2, 8] x, float16[2, 8] p", "y, y2 = LayerNormalization <axis = 1> (x, p)",
       "float16[n, 2, 8]; float[n, 1, 1]"},
      {11, tokens, "y = LayerNormalization (x, p, p) y2 = SimplifiedLayerNormalization (x, p)",
       "float[n, s, 8]; float[n, s, 8]"},
      {23, tokens, "y = RMSNormalization (x, p)", "float[n, s, 8]"},
      {17, tokens, R"(y, "", "", y2 = com.microsoft.SkipLayerNormalization (x, x, p, p))",
       "float[n, s, 8]; float[n, s, 8]"},
      {17, tokens, R"(y, "", "", y2 = com.microsoft.SkipSimplifiedLayerNormalization (x, x, p))",
       "float[n, s, 8]; float[n, s, 8]"},
      {17, "float[n, h, w, 4] x, float[4] p",
       "y = com.microsoft.GroupNorm <groups = 2, activation = 1> (x, p, p)", "float[n, h, w, 4]"},
      {17, image, "y = com.microsoft.GroupNorm <groups = 2, activation = 0, channels_last = 0> (x, p, p)",
       "float[n, 4, h, w]"},
      {17, "float[n, h, w, 4] x, float[4] p",
       "y, y2 = com.microsoft.SkipGroupNorm <groups = 2, activation = 0> (x, p, p, x, p)",
       "float[n, h, w, 4]; float[n, h, w, 4]"},
  });
  check_faults({
      {15, "float[n, 3, h] x, float[4] p", "y = BatchNormalization (x, p, p, p, p)",
       "shape-mismatch: must have shape [3]"},
      {21, image, "y = GroupNormalization <num_groups = 3> (x, p, p)",
       "shape-mismatch: 3 groups do not divide"},
      {17, "float[n, 6] x, float[8] p", "y = LayerNormalization (x, p)",
       "shape-mismatch: does not broadcast"},
      {13, image, "y = LpNormalization <p = 3> (x)", "bad-attribute: must be 1 or 2"},
  });
}

}  // namespace strata::test
