#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Fused transformer blocks keep the lengths symbolic", "[transformer]") {
  const std::string projected = "float[n, s, 8] x, float[8, 24] w, float[24] b";
  const std::string grouped =
      "float[n, s, 32] q, float[n, s, 16] k, float[n, 2, p, 8] past, int32[n] lengths, int64[n, total] mask";
  const std::string total = "<int64 one = {1}> a = Shape (mask) b = Gather (a, one) t = Cast <to = 6> (b) ";
  check_types({
      {17, projected + ", float[2, n, 2, p, 4] past",
       R"(y, y2 = com.microsoft.Attention <num_heads = 2> (x, w, b, "", past))",
       "float[n, s, 8]; float[2, n, 2, p + s, 4]"},
      {17, projected, "y = com.microsoft.Attention <num_heads = 2, qkv_hidden_sizes = [4, 4, 16]> (x, w, b)",
       "float[n, s, 16]"},
      {17, "float[n, s, 8] q, float[n, t, 8] k, float[n, t, 6] v",
       "y, y2, y3 = com.microsoft.MultiHeadAttention <num_heads = 2> (q, k, v)",
       "float[n, s, 6]; float[n, 2, t, 4]; float[n, 2, t, 3]"},
      {17, "float[n, s, 2, 3, 4] qkv", "y = com.microsoft.MultiHeadAttention <num_heads = 2> (qkv)",
       "float[n, s, 8]"},
      {17, grouped,
       total + "y, y2, v = com.microsoft.GroupQueryAttention <num_heads = 4, kv_num_heads = 2> (q, k, k, "
               "past, past, lengths, t)",
       "float[n, s, 32]; float[n, 2, max(p, total), 8]"},
      {17, "float[n, s, 16] x, int64[n, s] i, float[64, 4] c",
       "y = com.microsoft.RotaryEmbedding (x, i, c, c)", "float[n, s, 16]"},
      {17, "int32[n, s] i, float[99, 8] words, float[64, 8] places, float[8] p",
       R"(y, y2 = com.microsoft.EmbedLayerNormalization (i, "", words, places, "", p, p))",
       "float[n, s, 8]; int32[n]"},
      {17, "float[32, 4] table, float[s] x",
       "l = Size (x) y = com.microsoft.RelativePositionBias <max_distance = 128> (table, l, l)",
       "float[1, 4, s, s]"},
      {17, "float[r, 8] x, float[r, 4] router, float[4, 16, 8] a, float[4, 8, 16] b",
       R"(y = com.microsoft.MoE <k = 2> (x, router, a, "", b))", "float[r, 8]"},
  });
  check_faults({
      {17, projected, "y = com.microsoft.Attention <num_heads = 3> (x, w, b)",
       "shape-mismatch: 3 heads do not divide"},
      {17, projected, "y = com.microsoft.Attention (x, w, b)", "bad-attribute: num_heads"},
      {17, grouped,
       total + "y, y2, v = com.microsoft.GroupQueryAttention <num_heads = 4, kv_num_heads = 3> (q, k, k, "
               "past, past, lengths, t)",
       "shape-mismatch: the key's 3 do not divide"},
      {17, "float[r, 8] x, float[r, 4] router, float[4, 16, 8] a, float[4, 8, 16] b",
       R"(y = com.microsoft.MoE <k = 5> (x, router, a, "", b))", "shape-mismatch: there are 4 experts"},
  });
}

}  // namespace strata::test
