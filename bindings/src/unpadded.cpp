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

}  // namespace

std::span<const Row> unpadded_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<plain<RemovePadding>>("RemovePadding", runtime),
      row<plain<RestorePadding>>("RestorePadding", runtime),
      row<bind_packed_multi_head>("PackedMultiHeadAttention", runtime),
      row<bind_packed_attention>("PackedAttention", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
