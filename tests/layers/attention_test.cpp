#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Attention takes heads apart or packed, and extends its cache", "[attention]") {
  const std::string apart = "float[n, 4, s, 8] q, float[n, 2, t, 8] k, float[n, 2, t, 6] v";
  const std::string packed = "float[n, s, 32] q, float[n, s, 16] k, float[n, s, 12] v";
  check_types({
      {23, apart + ", bool[s, t] mask", "y = Attention (q, k, v, mask)", "float[n, 4, s, 6]"},
      {23, packed + ", float[n, 2, p, 8] pk, float[n, 2, p, 6] pv",
       R"(y, y2, y3, y4 = Attention <q_num_heads = 4, kv_num_heads = 2> (q, k, v, "", pk, pv))",
       "float[n, s, 24]; float[n, 2, p + s, 8]; float[n, 2, p + s, 6]; float[n, 4, s, p + s]"},
      {24, apart, "y = ai.onnx.preview.FlexAttention (q, k, v)", "float[n, 4, s, 6]"},
      {24, apart, "y = ai.onnx.preview.FlexAttention <score_mod = g (a) => (b) {b = Tanh (a)}> (q, k, v)",
       "float[n, 4, s, 6]"},
      {27, packed,
       R"(y, y2 = LinearAttention <q_num_heads = 4, kv_num_heads = 2, update_rule = "linear"> (q, k, v))",
       "float[n, s, 24]; float[n, 2, 8, 6]"},
      {23, packed + ", float[n, s, 4] c", "y = RotaryEmbedding <num_heads = 4> (q, c, c)", "float[n, s, 32]"},
  });
  check_faults({
      {23, packed, "y = Attention (q, k, v)", "bad-attribute: their number must be given"},
      {23, packed, "y = Attention <q_num_heads = 5, kv_num_heads = 2> (q, k, v)",
       "shape-mismatch: 5 heads do not divide"},
      {23, apart, "y = Attention (q, v, v)", "shape-mismatch: heads of size 8, but the key has 6"},
      {23, apart, "y = Attention (k, q, q)", "shape-mismatch: the key's 4 do not divide"},
  });
}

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

TEST_CASE("Recurrent layers place steps, directions and the batch", "[recurrent]") {
  const std::string lstm = "float[t, n, 3] x, float[2, 20, 3] w, float[2, 20, 5] r";
  check_types({
      {7, "float[t, n, 3] x, float[1, 5, 3] w, float[1, 5, 5] r", "y, y2 = RNN <hidden_size = 5> (x, w, r)",
       "float[t, 1, n, 5]; float[1, n, 5]"},
      {14, "float[n, t, 3] x, float[1, 15, 3] w, float[1, 15, 5] r",
       "y, y2 = GRU <hidden_size = 5, layout = 1> (x, w, r)", "float[n, t, 1, 5]; float[n, 1, 5]"},
      {1, "float[t, n, 3] x, float[1, 15, 3] w, float[1, 15, 5] r",
       "y, last = GRU <output_sequence = 1> (x, w, r)", "float[t, 1, n, 5]"},
      {14, lstm, R"(y, y2, y3 = LSTM <hidden_size = 5, direction = "bidirectional"> (x, w, r))",
       "float[t, 2, n, 5]; float[2, n, 5]; float[2, n, 5]"},
      {14, lstm + ", float[2, n, 5] c",
       R"(a, "", y = LSTM <hidden_size = 5, direction = "bidirectional"> (x, w, r, "", "", "", c))",
       "float[2, n, 5]"},
  });
  check_faults({
      {14, lstm, "y = LSTM <hidden_size = 5> (x, w, r)", "shape-mismatch: must have shape [1, 20, 3]"},
      {14, lstm, R"(y = LSTM <hidden_size = 5, direction = "both"> (x, w, r))", "bad-attribute: 'both'"},
  });
}

}  // namespace strata::test
