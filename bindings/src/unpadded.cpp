#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_packed_multi_head(Binder& op, UnpaddedAttention& layer) {
  op.attribute("num_heads", layer.heads);
  op.attribute("scale", layer.scale, {0});
  op.attribute("mask_filter_value", layer.mask_value);
}

void bind_packed_attention(Binder& op, ProjectedUnpaddedAttention& layer) {
  op.attribute("num_heads", layer.heads);
  op.attribute("qkv_hidden_sizes", layer.hidden_sizes);
  op.attribute("scale", layer.scale, {0});
}

void bind_varlen_causal_conv(Binder& op, UnpaddedCausalConvolution& layer) {
  op.one_of("activation", layer.silu, {{"none", false}, {"silu", true}, {"swish", true}});
  op.attribute("dilation", layer.dilation);
  op.attribute("state_update_capacity", layer.update_capacity);
  op.attribute("group_size", layer.group_size);
  op.attribute("delta_offset", layer.delta_offset);
}

void bind_gated_delta_net(Binder& op, UnpaddedLinearAttention& layer) {
  op.choice("update_rule", layer.rule);
  op.attribute("scale", layer.scale, {0});
  using enum DecayGate;
  op.one_of(
      "gate_activation", layer.gate,
      {{"none", none}, {"softplus", softplus}, {"qwen", softplus}, {"sigmoid", sigmoid}, {"kda", sigmoid}});
  op.attribute("gate_lower_bound", layer.gate_bound);
  op.one_of("beta_activation", layer.sigmoid_rate, {{"none", false}, {"sigmoid", true}});
  op.attribute("qk_l2_norm", layer.normalizes, OtherNumbers::are_true);
  op.attribute("state_update_capacity", layer.update_capacity);
  op.ignored("chunk_size");
}

}  // namespace

std::span<const Row> unpadded_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<plain<RemovePadding>>("RemovePadding", runtime),
      row<plain<RestorePadding>>("RestorePadding", runtime),
      row<bind_packed_multi_head>("PackedMultiHeadAttention", runtime),
      row<bind_packed_attention>("PackedAttention", runtime),
      row<bind_varlen_causal_conv>("VarlenCausalConvWithState", runtime),
      row<bind_gated_delta_net>("GatedDeltaNet", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
