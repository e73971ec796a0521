#include "rows.hpp"

namespace strata::bindings {
namespace {

/// What ONNX Runtime's two oldest attention operators share.
template <LayerKind T>
void bind_masked_heads(Binder& op, T& layer) {
  op.attribute("num_heads", layer.heads);
  op.attribute("unidirectional", layer.causal, OtherNumbers::are_false);
  op.attribute("scale", layer.scale, {0});
  op.attribute("mask_filter_value", layer.mask_value);
}

void bind_group_query_attention(Binder& op, GroupQueryAttention& layer) {
  op.attribute("num_heads", layer.heads);
  op.attribute("kv_num_heads", layer.kv_heads);
  op.attribute("local_window_size", layer.local_window, {-1});
  op.attribute("do_rotary", layer.rotary, OtherNumbers::are_false);
  op.attribute("rotary_interleaved", layer.rotary_interleaved, OtherNumbers::are_false);
  op.attribute("smooth_softmax", layer.smooth_softmax, OtherNumbers::are_false);
  op.attribute("scale", layer.scale, {0});
  op.attribute("softcap", layer.softcap, {0});
  op.attribute("qk_output", layer.scores_mode);
  op.choice("k_quant_type", layer.key_quantization);
  op.choice("v_quant_type", layer.value_quantization);
  op.attribute("kv_cache_bit_width", layer.cache_bits, {0});
}

void bind_relative_position_bias(Binder& op, RelativePositionBias& layer) {
  op.attribute("max_distance", layer.max_distance);
  op.attribute("is_bidirectional", layer.bidirectional);
}

void bind_moe(Binder& op, MixtureOfExperts& layer) {
  op.attribute("k", layer.top_k);
  op.choice("activation_type", layer.activation);
  op.attribute("activation_alpha", layer.alpha);
  op.attribute("activation_beta", layer.beta);
  op.attribute("normalize_routing_weights", layer.normalize_routing);
  op.attribute("use_sparse_mixer", layer.sparse_mixer);
  op.attribute("swiglu_fusion", layer.swiglu_fusion);
  op.attribute("swiglu_limit", layer.swiglu_limit);
  op.require(layer.weight_bits.has_value() == op.takes("expert_weight_bits"));
  op.attribute("expert_weight_bits", layer.weight_bits);
  op.attribute("block_size", layer.block_size, {0});
}

}  // namespace

void bind_projected_attention(Binder& op, ProjectedAttention& layer) {
  bind_masked_heads(op, layer);
  op.attribute("qkv_hidden_sizes", layer.hidden_sizes);
  op.attribute("past_present_share_buffer", layer.shares_cache);
  op.attribute("do_rotary", layer.rotary, OtherNumbers::are_false);
  op.attribute("rotary_embedding_dim", layer.rotary_size, {0});
}

std::span<const Row> transformer_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_projected_attention>("Attention", runtime),
      row<bind_masked_heads<MultiHeadAttention>>("MultiHeadAttention", runtime),
      row<bind_group_query_attention>("GroupQueryAttention", runtime),
      row<bind_relative_position_bias>("RelativePositionBias", runtime),
      row<bind_moe>("MoE", runtime),
      row<bind_moe>("QMoE", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
