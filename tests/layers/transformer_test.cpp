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
       "shape-mismatch: must be equal for the query and the key"},
      {17, "float[2, 3, 16] x, float[2, 1, 16] r, float[16] g",
       "y = com.microsoft.SkipLayerNormalization (x, r, g)", "shape-mismatch: only in its batch"},
      {17, "float[r, 8] x, float[r, 4] router, float[4, 16, 7] a, float[4, 8, 16] b",
       R"(y = com.microsoft.MoE (x, router, a, "", b))", "shape-mismatch: do not fit the 8 features"},
  });
}

TEST_CASE("Grouped attention may slide its cache, and normalize its heads", "[transformer]") {
  const std::string inputs = "float[n, s, 64] q, float[n, 2, 8, 8] c, int32[n] lengths, float[8] g";
  const auto node = [](const std::string& attributes, const std::string& more = "") {
    return "<int32 total = {99}> y, y2, v = com.microsoft.GroupQueryAttention <num_heads = 4, kv_num_heads = "
           "2, " +
           attributes + "> (q, , , c, c, lengths, total" + more + ")";
  };
  const std::string gains = ", , , , , , , , g, g";
  check_types({
      {21, inputs, node("local_window_size = 4, sliding_window_cache = 1"),
       "float[n, s, 32]; float[n, 2, 8, 8]"},
      {21, inputs, node("causal = 0", gains + ", lengths"), "float[n, s, 32]; float[n, 2, 99, 8]"},
  });
  check_layers({
      {21, inputs, node("qk_norm_epsilon = 0.5, k_norm_epsilon = 0.25", gains),
       "GroupQueryAttention(heads=4, kv_heads=2, query_epsilon=0.5, key_epsilon=0.25)"},
      {21, inputs, node("scale = 0.0, kv_cache_bit_width = 0"), "GroupQueryAttention(heads=4, kv_heads=2)"},
  });
  check_faults({
      {21, inputs, node("sliding_window_cache = 1"), "bad-attribute: needs a positive local_window_size"},
      {21, inputs, node("local_window_size = 9, sliding_window_cache = 1"),
       "shape-mismatch: shorter than the local_window_size"},
      {21, inputs, node("causal = 1", ", , , , , , , , g"), "arity: for both query and key"},
  });
}

TEST_CASE("Experts count by their weights, in whichever code they are held", "[transformer]") {
  const std::string tokens = "float[r, 32] x, float[r, 4] router, float[4] g, float[4, 32] s, ";
  const std::string bytes = tokens + "uint8[4, 32, 16] a, uint8[4, 32, 8] b";
  check_macs({
      {21, bytes, "y = com.microsoft.QMoE <k = 2, fc2_expert_weight_bits = 2> (x, router, a, s, , b, s)",
       "4096 * r"},
      {21, tokens + "float8e4m3fn[4, 32, 32] a",
       R"(y = com.microsoft.QMoE <k = 2, quant_type = "fp8"> (x, router, a, , , a, , , , , , , , , , g, g))",
       "4096 * r"},
      {21, tokens + "float[4, 32, 32] a, float[4, 32, 16] b",
       R"(y = com.microsoft.MoE <activation_type = "geglu", swiglu_fusion = 1> (x, router, a, , b))",
       "1536 * r"},
  });
  check_faults({
      {21, bytes, "y = com.microsoft.QMoE <expert_weight_bits = 0> (x, router, a, s, , a, s)",
       "bad-attribute: expert_weight_bits is 0"},
      {21, bytes, "y = com.microsoft.QMoE (x, router, a, , , a, s)", "arity: have no scales"},
  });
}

TEST_CASE("Position biases have an entry for each head, query and key", "[transformer]") {
  const std::string rest =
      ", float[8] qb, float[1, 2, s, s] p, float[4, 6] w, float[6] b, float[1, 2, 1, 1] a";
  const std::string node = "y = com.microsoft.GatedRelativePositionBias <num_heads = 2> (q, qb, p, w, b, a";
  check_types({
      {21, "float[n, s, 8] q" + rest, node + ")", "float[n, 2, s, s]"},
      {21, "float[t, 8] q, int32[n, s] offsets" + rest, node + ", offsets)", "float[n, 2, s, s]"},
      {21, "float[n, s, s] c, float[n, s, 16] p",
       "y = DisentangledAttention_TRT <span = 8, factor = 0.5> (c, p, p)", "float[n, s, s]"},
  });
  check_faults({{21, "float[n, s, 6] q" + rest, node + ")", "shape-mismatch: must have 8 features"}});
}

}  // namespace strata::test
