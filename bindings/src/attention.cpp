#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_attention(Binder& op, Attention& layer) {
  op.attribute("q_num_heads", layer.heads);
  op.attribute("kv_num_heads", layer.kv_heads);
  op.attribute("is_causal", layer.causal);
  op.attribute("scale", layer.scale);
  op.attribute("softcap", layer.softcap, {0});
  op.attribute("qk_matmul_output_mode", layer.scores_mode);
  op.attribute("softmax_precision", layer.compute_dtype);
  op.attribute("left_window_size", layer.left_window, {-1});
  op.attribute("right_window_size", layer.right_window, {-1});
}

void bind_flex_attention(Binder& op, FlexAttention& layer) {
  op.attribute("scale", layer.scale);
  op.attribute("softmax_precision", layer.compute_dtype);
  op.has_subgraph("score_mod", layer.modifies_scores);
  op.has_subgraph("prob_mod", layer.modifies_probabilities);
  std::vector<std::string_view> names;
  if (layer.modifies_scores) names.emplace_back("score_mod");
  if (layer.modifies_probabilities) names.emplace_back("prob_mod");
  op.subgraphs(std::move(names), layer.captures);
}

void bind_linear_attention(Binder& op, LinearAttention& layer) {
  op.attribute("q_num_heads", layer.heads);
  op.attribute("kv_num_heads", layer.kv_heads);
  op.choice("update_rule", layer.rule);
  op.attribute("scale", layer.scale, {0});
  op.attribute("v_num_heads", layer.value_heads, {0});
  op.attribute("state_window", layer.state_window, {0});
  op.ignored("chunk_size");
}

void bind_rotary_embedding(Binder& op, RotaryEmbedding& layer) {
  op.attribute("num_heads", layer.heads, {0});
  op.attribute("rotary_embedding_dim", layer.rotary_size, {0});
  op.attribute("interleaved", layer.interleaved);
  op.attribute("is_packed_batching", layer.packed_batches);
}

void bind_runtime_rotary_embedding(Binder& op, RotaryEmbedding& layer) {
  bind_rotary_embedding(op, layer);
  op.inputs({0, 2, 3, 1});
  op.implies(layer.offset_positions, true);
  op.ignored("scale");  // No kernel applies it.
}

}  // namespace

std::span<const Row> attention_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_attention>("Attention"),
      row<bind_flex_attention>("FlexAttention", preview),
      row<bind_linear_attention>("LinearAttention"),
      row<bind_linear_attention>("LinearAttention", runtime),
      row<plain<LinearAttentionGate>>("LinearAttentionGate", runtime),
      row<bind_rotary_embedding>("RotaryEmbedding"),
      row<bind_runtime_rotary_embedding>("RotaryEmbedding", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
