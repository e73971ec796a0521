#include "support/cases.hpp"

namespace strata::test {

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
      {13, image, "y = MeanVarianceNormalization <axes = [7]> (x)", "bad-axis: axis 7"},
      {13, image, "y = LpNormalization <p = 3> (x)", "bad-attribute: must be 1 or 2"},
  });
}

}  // namespace strata::test
