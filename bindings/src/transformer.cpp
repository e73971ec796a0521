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

template <LayerKind T>
void bind_grouped_heads(Binder& op, T& layer) {
  op.attribute("num_heads", layer.heads);
  op.attribute("kv_num_heads", layer.kv_heads);
  op.attribute("do_rotary", layer.rotary, OtherNumbers::are_false);
  op.attribute("rotary_interleaved", layer.rotary_interleaved, OtherNumbers::are_false);
  op.attribute("scale", layer.scale, {0});
}

template <LayerKind T>
void bind_cached_heads(Binder& op, T& layer) {
  bind_grouped_heads(op, layer);
  op.attribute("local_window_size", layer.local_window, {-1});
  op.attribute("softcap", layer.softcap, {0});
  op.choice("k_quant_type", layer.key_quantization);
  op.choice("v_quant_type", layer.value_quantization);
}

void bind_group_query_attention(Binder& op, GroupQueryAttention& layer) {
  bind_cached_heads(op, layer);
  op.attribute("smooth_softmax", layer.smooth_softmax, OtherNumbers::are_false);
  op.attribute("qk_output", layer.scores_mode);
  op.attribute("kv_cache_bit_width", layer.cache_bits, {0});
  op.attribute("causal", layer.causal);
  op.attribute("sliding_window_cache", layer.sliding_cache);
  // One epsilon is for both, and each may have its own.
  float shared = layer.query_epsilon;
  op.attribute("qk_norm_epsilon", shared);
  for (const auto& [name, field] :
       {std::pair{"q_norm_epsilon", &layer.query_epsilon}, {"k_norm_epsilon", &layer.key_epsilon}}) {
    std::optional<float> own;
    if (op.writes() && *field != shared) own = *field;
    op.attribute(name, own);
    *field = own.value_or(shared);
  }
}

void bind_paged_attention(Binder& op, PagedAttention& layer) {
  bind_cached_heads(op, layer);
  op.attribute("is_causal", layer.causal);
  op.attribute("rotary_offset", layer.rotary_offset);
  op.attribute("qk_norm_epsilon", layer.epsilon);
  op.one_of("kv_cache_layout", layer.latent, {{"separate", false}, {"latent", true}});
  op.attribute("v_head_size", layer.value_size, {0});
  Words<std::optional<DataType>> dtypes{{"", std::nullopt}};
  for (const DataType dtype : {DataType::float16, DataType::bfloat16, DataType::int8, DataType::float8e4m3fn,
                               DataType::int4, DataType::float4e2m1})
    dtypes.emplace_back(to_string(dtype), dtype);
  op.one_of("k_cache_dtype", layer.key_dtype, dtypes);
  op.one_of("v_cache_dtype", layer.value_dtype, dtypes);
}

void bind_sparse_attention(Binder& op, SparseAttention& layer) {
  bind_grouped_heads(op, layer);
  op.attribute("sparse_block_size", layer.block_size);
}

void bind_gated_position_bias(Binder& op, GatedPositionBias& layer) {
  op.attribute("num_heads", layer.heads);
}

void bind_disentangled_attention(Binder& op, DisentangledScores& layer) {
  op.attribute("span", layer.span);
  op.attribute("factor", layer.factor);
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
  op.attribute("swiglu_limit_after_activation", layer.limits_activated);
  op.choice("quant_type", layer.weight_code, {{"int", ExpertCode::integer}});
  op.attribute("fc1_expert_weight_bits", layer.first_bits);
  op.attribute("fc2_expert_weight_bits", layer.second_bits);
  op.attribute("fc3_expert_weight_bits", layer.third_bits);
  op.attribute("weights_prepacked", layer.packing);
  op.attribute("accuracy_level", layer.accuracy_level);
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
      row<bind_paged_attention>("PagedAttention", runtime),
      row<bind_sparse_attention>("SparseAttention", runtime),
      row<bind_gated_position_bias>("GatedRelativePositionBias", runtime),
      row<bind_disentangled_attention>("DisentangledAttention_TRT", "", Row::never),
      row<bind_moe>("MoE", runtime),
      row<bind_moe>("QMoE", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
