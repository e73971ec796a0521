#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Paged attention works on a list of tokens, and keeps its caches", "[decoding]") {
  const std::string lists = ", int32[m] starts, int32[n] past, int32[n, b] table";
  const std::string apart = "float16[t, 32] q, float16[t, 16] k, float16[blocks, 256, 2, 8] c" + lists;
  const std::string paged = "com.microsoft.PagedAttention <num_heads = 4, ";
  check_types({
      {21, apart, "y, y2, y3 = " + paged + "kv_num_heads = 2> (q, k, k, c, c, starts, past, table)",
       "float16[t, 32]; float16[blocks, 256, 2, 8]; float16[blocks, 256, 2, 8]"},
      {21, "float16[t, 64] q, uint8[9, 256, 2, 4] c, float[1] s" + lists,
       "y, y2 = " + paged +
           R"(kv_num_heads = 2, k_cache_dtype = "int4", v_cache_dtype = "int4", k_quant_type = "PER_TENSOR",
           v_quant_type = "PER_TENSOR"> (q, , , c, c, starts, past, table, , , , , , , s, s))",
       "float16[t, 32]; uint8[9, 256, 2, 4]"},
      {21, "float16[t, 64] q, float16[t, 16] k, float16[9, 256, 1, 16] c" + lists,
       "y = " + paged + R"(kv_num_heads = 1, kv_cache_layout = "LATENT", v_head_size = 8, scale = 0.25>
           (q, k, , c, , starts, past, table))",
       "float16[t, 32]"},
  });
  check_faults({
      {21, apart, "y = " + paged + "kv_num_heads = 4> (q, q, q, c, c, starts, past, table)",
       "shape-mismatch: must have shape [?, ?, 4, 8]"},
      {21, apart, "y = " + paged + "kv_num_heads = 2> (q, k, k, c, , starts, past, table)",
       "arity: needs a value cache"},
  });
}

TEST_CASE("Sparse attention writes into a cache of fixed length", "[decoding]") {
  const std::string inputs =
      "float[n, s, 64] q, float[n, 2, 64, 8] c, int32[2, 5] rows, int32[2, 9] columns, int32[n] lengths";
  const std::string node =
      "<int32 total = {20}> y, y2, v = com.microsoft.SparseAttention <sparse_block_size = 16, num_heads = 4, "
      "kv_num_heads = ";
  const std::string operands = "> (q, , , c, c, rows, columns, total, lengths)";
  check_types({{21, inputs, node + "2" + operands, "float[n, s, 32]; float[n, 2, 64, 8]"}});
  check_macs({{21, inputs, node + "2" + operands, "1280 * n * s"}});
  check_faults({{21, inputs, node + "3" + operands, "shape-mismatch: the key's 3 do not divide"}});
}

TEST_CASE("A step of attention takes one token", "[decoding]") {
  const std::string step = "com.microsoft.DecoderMaskedMultiHeadAttention <num_heads = 2";
  const std::string cross = "float[n, 1, 8] q, float[n, 2, t, 4] k";
  check_types({
      {21, "float[n, 1, 24] q, float[n, 2, 9, 4] c, int32[1] used",
       "y, y2, v = " + step + ", past_present_share_buffer = 1> (q, , , , , c, c, used)",
       "float[n, 1, 8]; float[n, 2, 9, 4]"},
      {21, cross, R"(y, "", "", y2 = )" + step + ", output_qk = 1> (q, k, k)",
       "float[n, 1, 8]; float[n, 2, 1, t]"},
      {21, "float[n, 1, 8] x, float[8, 24] w, float[24] b, float[2, n, 2, 9, 4] c, int32[1] used",
       "y, y2 = com.microsoft.DecoderMaskedSelfAttention <num_heads = 2, past_present_share_buffer = 1> (x, "
       "w, b, , c, , used)",
       "float[n, 1, 8]; float[2, n, 2, 9, 4]"},
  });
  check_macs({{21, cross, "y = " + step + "> (q, k, k)", "16 * n * t"}});
  check_faults(
      {{21, "float[n, 2, 8] q", "y = " + step + "> (q, q, q)", "shape-mismatch: must have shape [?, 1, ?]"}});
}

TEST_CASE("A search gives sequences of the greatest length", "[decoding]") {
  const std::string inputs = "int32[n, s] ids, float[9, 9] table, float[1] penalty";
  const std::string sizes = "<int32[1] most = {20}, int32[1] beams = {4}, int32[1] two = {2}> ";
  const std::string common =
      " <eos_token_id = 1, pad_token_id = 0, vocab_size = 9, decoder = d (int32[b, l] i) => (logits) {logits "
      "= Gather (table, i)}";
  check_types({
      {21, inputs, sizes + "y = com.microsoft.GreedySearch" + common + "> (ids, most)", "int32[n, 20]"},
      {21, inputs, sizes + "y, y2 = com.microsoft.Sampling" + common + ", top_p = 0.5> (ids, most)",
       "int32[n, 20]; float[n, 9]"},
      {21, inputs,
       sizes + "y, y2, y3 = com.microsoft.BeamSearch" + common + "> (ids, most, , beams, two, penalty)",
       "int32[n, 2, 20]; float[n, 2]; float[?, n, 4, 9]"},
      {21, "float[n, 80, 3000] audio, float[9, 9] table",
       sizes + "y = com.microsoft.WhisperBeamSearch" + common +
           ", encoder = e (float[b, 80, 3000] a) => (h) {h = Relu (a)}> (audio, most, , beams, two)",
       "int32[n, 2, 20]"},
  });
  check_faults({{21, inputs, sizes + "y = com.microsoft.BeamSearch" + common + "> (ids, most, , two, beams)",
                 "bad-value: return 4 sequences, but has 2 beams"}});
}

TEST_CASE("A compiled graph has the types that the model declares", "[decoding]") {
  const std::string body =
      R"(<float[n, 5] c> c = com.microsoft.EPContext <source = "QNN", ep_cache_context = "a.bin", embed_mode = 0, notes = "kept"> (x) y = Transpose (c))";
  check_types({{21, "float[n, 3] x", body, "float[5, n]"}});
}

}  // namespace strata::test
