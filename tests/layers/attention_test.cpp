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
      {27, packed, "y, y2 = LinearAttention <q_num_heads = 4, kv_num_heads = 2> (q, k, v)",
       "arity: needs the decay"},
      {23, packed + ", float[n, s, 5] c", "y = RotaryEmbedding <num_heads = 4> (q, c, c)",
       "shape-mismatch: wider than half a head"},
      {23, apart, "y = Attention (q, v, v)", "shape-mismatch: heads of size 8, but the key has 6"},
      {23, apart, "y = Attention (k, q, q)", "shape-mismatch: the key's 4 do not divide"},
  });
}

TEST_CASE("Attention may see only a window of the keys", "[attention]") {
  const std::string x = "float[n, 2, s, 8] x";
  check_layers({{25, x, "y = Attention <left_window_size = 3, right_window_size = -1> (x, x, x)",
                 "Attention(left_window=3)"}});
  check_faults(
      {{25, x, "y = Attention <left_window_size = -2> (x, x, x)", "bad-attribute: left_window_size"}});
}

TEST_CASE("Linear attention can keep earlier states, and have more heads for its values", "[attention]") {
  const std::string inputs = "float[n, s, 16] q, float[n, s, 24] v";
  const std::string rule = R"(LinearAttention <update_rule = "linear", q_num_heads = 2, kv_num_heads = 2, )";
  check_types({
      {29, inputs, "y, y2, y3 = " + rule + "v_num_heads = 4> (q, q, v)",
       "float[n, s, 24]; float[n, 4, 8, 6]; float[n, s, 4, 8, 6]"},
      {21, inputs + ", float[3, n, 2, 8, 12] past",
       "y, y2 = com.microsoft." + rule + "state_window = 3> (q, q, v, past)",
       "float[n, s, 24]; float[3, n, 2, 8, 12]"},
      {21, "float16[n, s, 4] a, float[4] p", "y, y2 = com.microsoft.LinearAttentionGate (a, p, p, a)",
       "float16[n, s, 4]; float16[n, s, 4]"},
  });
  check_faults({
      {29, inputs, "y, y2 = " + rule + "v_num_heads = 3> (q, q, v)", "bad-attribute: v_num_heads is 3"},
      {21, "float[n, s, 4] a, float[4] p", "y, y2 = com.microsoft.LinearAttentionGate (a, p, p)",
       "arity: no input b"},
  });
}

TEST_CASE("ONNX Runtime's rotary embedding takes an offset, and ignores its scale", "[attention]") {
  check_layers({{21, "float[n, s, 8] x, int64[1] at, float[64, 4] c",
                 "y = com.microsoft.RotaryEmbedding <scale = 4.0> (x, at, c, c)",
                 "RotaryEmbedding(offset_positions=true)"}});
}

}  // namespace strata::test
