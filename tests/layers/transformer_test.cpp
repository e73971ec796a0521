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

TEST_CASE("Fused transformer blocks need what ONNX Runtime needs", "[transformer]") {
  const std::string grouped =
      "float[1, 3, 64] q, float[1, 3, 32] k, float[1, 2, 32] few, int32[1] l, float[2, 8] c";
  const auto attention = [](const std::string& attributes, const std::string& inputs) {
    return "<int32 t = {3}> y, y2, y3 = com.microsoft.GroupQueryAttention <" + attributes + "> (" + inputs +
           ")";
  };
  const std::string heads = "num_heads = 4, kv_num_heads = 2";
  const std::string rotary = "y = com.microsoft.RotaryEmbedding (x, i, c, c)";
  check_faults({
      {17, grouped, attention(heads, R"(q, few, few, "", "", l, t)"), "shape-mismatch: as long as the query"},
      {17, grouped, attention("num_heads = 16, kv_num_heads = 8", R"(q, k, k, "", "", l, t)"),
       "shape-mismatch: a multiple of 8"},
      {17, grouped, attention(heads + ", do_rotary = 1", R"(q, k, k, "", "", l, t)"), "arity: no cosines"},
      {17, grouped, attention(heads + ", do_rotary = 1", R"(q, k, k, "", "", l, t, c, c)"),
       "shape-mismatch: each of the 3 positions"},
      {17, "float[2, 3, 16] x, int64[1] i, float[2, 4] c", rotary, "shape-mismatch: a row for each position"},
      {17, "float[2, 3, 16] x, int64[2, 3] i, float[8, 5] c", rotary, "shape-mismatch: heads of size 10"},
      {17, "float[2, 3, 16] x, float[2, 2, 3, 7] b",
       R"(y = com.microsoft.MultiHeadAttention <num_heads = 2> (x, x, x, "", "", b))",
       "shape-mismatch: must have shape [?, ?, 3, 3]"},
      {17, "float[2, 3, 16] x, float[16, 40] w, float[40] b",
       "y = com.microsoft.Attention <num_heads = 2, qkv_hidden_sizes = [16, 8, 16]> (x, w, b)",
       "shape-mismatch: the key's must be equal"},
      {17, "float[2, 3, 16] x, float[2, 1, 16] r, float[16] g",
       "y = com.microsoft.SkipLayerNormalization (x, r, g)", "shape-mismatch: only in its batch"},
      {17, "float[r, 8] x, float[r, 4] router, float[4, 16, 7] a, float[4, 8, 16] b",
       R"(y = com.microsoft.MoE (x, router, a, "", b))", "shape-mismatch: do not fit the 8 features"},
  });
}

}  // namespace strata::test
