#include "rows.hpp"

namespace strata::bindings {
namespace {

template <PoolOp Op>
constexpr auto pooled = fixed<&Pooling::op, Op>;
constexpr auto globally = fixed<&Pooling::global, true>;

void bind_nhwc_max_pool(Binder& op, Pooling& layer) {
  bind_window(op, layer.window);
  op.implies(layer.layout, Layout::channels_last);
}

void bind_max_unpool(Binder& op, Unpooling& layer) { bind_window(op, layer.window); }

void bind_max_roi_pool(Binder& op, RoiPooling& layer) {
  Ints sides{layer.height, layer.width};
  op.attribute("pooled_shape", sides);
  if (sides.size() != 2)
    throw Fault(Code::bad_attribute, "pooled_shape is {}, but must be a height and a width", sides);
  layer.height = sides[0];
  layer.width = sides[1];
  op.attribute("spatial_scale", layer.spatial_scale);
}

void bind_roi_align(Binder& op, RoiAlign& layer) {
  op.one_of("mode", layer.op, {{"avg", PoolOp::average}, {"max", PoolOp::max}});
  op.attribute("output_height", layer.height);
  op.attribute("output_width", layer.width);
  op.attribute("sampling_ratio", layer.sampling_ratio);
  op.attribute("spatial_scale", layer.spatial_scale);
  op.presume(layer.half_pixel, false);  // Before opset 16, coordinates were never shifted.
  op.one_of("coordinate_transformation_mode", layer.half_pixel,
            {{"half_pixel", true}, {"output_half_pixel", false}});
}

}  // namespace

void bind_pool(Binder& op, Pooling& layer) {
  bind_window(op, layer.window);
  op.attribute("count_include_pad", layer.count_padding, OtherNumbers::are_true);
  op.attribute("p", layer.p);
  op.attribute("storage_order", layer.column_major_indices);
  bind_layout(op, layer.layout);
}

std::span<const Row> pooling_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_pool, pooled<PoolOp::average>>("AveragePool"),
      row<bind_pool, pooled<PoolOp::lp>>("LpPool"),
      row<bind_pool, pooled<PoolOp::max>>("MaxPool"),
      row<bind_pool, pooled<PoolOp::average>, globally>("GlobalAveragePool"),
      row<bind_pool, pooled<PoolOp::lp>, globally>("GlobalLpPool"),
      row<bind_pool, pooled<PoolOp::max>, globally>("GlobalMaxPool"),
      row<bind_nhwc_max_pool, pooled<PoolOp::max>>("NhwcMaxPool", runtime),
      row<bind_max_unpool>("MaxUnpool"),
      row<bind_max_roi_pool>("MaxRoiPool"),
      row<bind_roi_align>("RoiAlign"),
  });
  return rows;
}

}  // namespace strata::bindings
