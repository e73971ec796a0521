#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Tokens without their padding keep one count, and get their shape back", "[unpadded]") {
  const std::string inputs = "float[n, s, 8] x, int32[n] lengths, float[8, 20] w, float[20] b";
  const std::string removed = "p, y2, y3, y4 = com.microsoft.RemovePadding (x, lengths) ";
  const std::string restored = " y = com.microsoft.RestorePadding (a, y2)";
  const std::string rest = "; int32[n, s]; int32[n + 1]; int32[1]";
  check_types({
      {21, inputs,
       removed + "a = com.microsoft.PackedMultiHeadAttention <num_heads = 2> (p, p, p, , y2, y3)" + restored,
       "float[n, s, 8]" + rest},
      {21, inputs,
       removed +
           "a = com.microsoft.PackedAttention <num_heads = 2, qkv_hidden_sizes = [8, 8, 4]> (p, w, b, y2, "
           "y3)" +
           restored,
       "float[n, s, 4]" + rest},
      {21, "float[t, 2, 3, 4] q, int32[3, s] o, int32[4] starts",
       "y = com.microsoft.PackedMultiHeadAttention <num_heads = 2> (q, , , , o, starts)", "float[t, 8]"},
  });
  check_faults({
      {21, "float[t, 8] q, int32[3, s] o, int32[3] starts",
       "y = com.microsoft.PackedMultiHeadAttention <num_heads = 2> (q, q, q, , o, starts)",
       "shape-mismatch: must have shape [4]"},
      {21, "float[t, 8] q, int32[3, s] o, int32[4] starts",
       "y = com.microsoft.PackedMultiHeadAttention <num_heads = 3> (q, q, q, , o, starts)",
       "shape-mismatch: 3 heads do not divide"},
  });
}

}  // namespace strata::test
