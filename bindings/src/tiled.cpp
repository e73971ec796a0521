#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_reorder(Binder& op, ReorderChannels& layer) {
  bind_layout(op, layer.layout);
  op.require(layer.channels.has_value() == op.takes("channels"));
  op.attribute("channels", layer.channels);
}

void bind_tiled_conv(Binder& op, TiledConvolution& layer) { bind_conv(op, layer.operation); }

template <PoolOp Op, bool Global>
void bind_tiled_pool(Binder& op, TiledPooling& layer) {
  op.implies(layer.operation.op, Op);
  op.implies(layer.operation.global, Global);
  bind_pool(op, layer.operation);
}

void bind_tiled_upsample(Binder& op, TiledUpsample& layer) {
  op.attribute("scales", layer.scales);
  op.choice("mode", layer.mode);
  op.choice("coordinate_transformation_mode", layer.coordinates);
}

void bind_ordered_cast(Binder& op, OrderedCast& layer) {
  op.require((layer.to == DataType::int8) != op.takes("to"));
  op.attribute("to", layer.to);
  op.attribute("order_input", layer.input_order);
  op.attribute("order_output", layer.output_order);
}

void bind_ordered_mat_mul(Binder& op, OrderedMatMul& layer) {
  op.attribute("order_A", layer.input_order);
  op.attribute("order_B", layer.weight_order);
  op.attribute("order_Y", layer.output_order);
}

void bind_ordered_attention(Binder& op, OrderedAttention& layer) {
  op.attribute("num_heads", layer.heads);
  op.attribute("qkv_hidden_sizes", layer.hidden_sizes);
  op.attribute("unidirectional", layer.causal, OtherNumbers::are_false);
  op.attribute("order_input", layer.input_order);
  op.attribute("order_weight", layer.weight_order);
  op.attribute("order_output", layer.output_order);
}

}  // namespace

std::span<const Row> tiled_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_reorder>("ReorderInput", runtime_tiled),
      row<bind_reorder>("ReorderOutput", runtime_tiled),
      row<bind_tiled_conv>("Conv", runtime_tiled),
      row<bind_tiled_pool<PoolOp::average, false>>("AveragePool", runtime_tiled),
      row<bind_tiled_pool<PoolOp::max, false>>("MaxPool", runtime_tiled),
      row<bind_tiled_pool<PoolOp::average, true>>("GlobalAveragePool", runtime_tiled),
      row<bind_tiled_pool<PoolOp::max, true>>("GlobalMaxPool", runtime_tiled),
      row<bind_tiled_upsample>("Upsample", runtime_tiled),

      row<bind_ordered_cast>("QuantizeWithOrder", runtime),
      row<bind_ordered_cast>("DequantizeWithOrder", runtime),
      row<bind_ordered_mat_mul>("QOrderedMatMul", runtime),
      row<bind_ordered_attention>("QOrderedAttention", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
