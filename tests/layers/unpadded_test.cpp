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

TEST_CASE("Recurrent layers on unpadded tokens keep a state for each sequence", "[unpadded]") {
  const std::string conv =
      "float[t, 8] x, float[8, 1, 4] w, int32[3] starts, float[2, 8, 6] state, int32[2] counts";
  const std::string heads =
      "float[t, 2, 4] q, float[t, 6, 5] v, int32[3] starts, float[t, 6] g, int32[2] counts";
  check_types({
      {21, conv,
       "y, y2, y3 = com.microsoft.VarlenCausalConvWithState <dilation = 2, state_update_capacity = 3> (x, w, "
       "starts, , state, counts)",
       "float[t, 8]; float[2, 8, 6]; float[2, 3, 8]"},
      {21, heads,
       "y, y2, y3 = com.microsoft.GatedDeltaNet <state_update_capacity = 2> (q, q, v, starts, g, g, , , , "
       "counts)",
       "float[t, 6, 5]; float[2, 6, 5, 4]; float[2, 88]"},
      {21, "float16[n, s, 46] x, float[n, s, 6] g, float[n, 6, 5, 4] state",
       "y, y2 = com.microsoft.GatedDeltaNet (x, , , , g, g, state)",
       "float16[n, s, 6, 5]; float[n, 6, 5, 4]"},
  });
  check_macs({{21, heads, "y = com.microsoft.GatedDeltaNet (q, q, v, starts, g, g)", "360 * t"}});
  check_faults({
      {21, conv, "y, y2 = com.microsoft.VarlenCausalConvWithState (x, w, starts, , state)",
       "shape-mismatch: [2, 8, 3]"},
      {21, heads, "y = com.microsoft.GatedDeltaNet (q, q, v, , g, g)", "arity: initial state"},
      {21, heads, "y = com.microsoft.GatedDeltaNet <state_update_capacity = 2> (q, q, v, starts, g, g)",
       "bad-attribute: capture_count"},
  });
}

}  // namespace strata::test
