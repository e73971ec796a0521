#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_reshape(Binder& op, Reshape& layer) {
  op.input_or_attribute(1, "shape");
  op.attribute("allowzero", layer.allow_zero, OtherNumbers::are_false);
}

template <LayerKind T>
void bind_axes_input(Binder& op, T& /*layer*/) {
  op.input_or_attribute(1, "axes");
}

void bind_transpose(Binder& op, Transpose& layer) { op.attribute("perm", layer.permutation); }

void bind_shape(Binder& op, ShapeOf& layer) {
  op.attribute("start", layer.start);
  op.attribute("end", layer.end);
}

void bind_tile(Binder& op, Tile& /*layer*/) {
  op.require(op.has_input(2) == (op.opset() < 6));  // The first Tile repeated along one axis.
}

template <LayerKind T>
void bind_blocks(Binder& op, T& layer) {
  op.attribute("blocksize", layer.block);
  op.choice("mode", layer.order);
}

}  // namespace

std::span<const Row> reshaping_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_reshape>("Reshape"),
      row<along_axis<Flatten>>("Flatten"),
      row<bind_axes_input<Squeeze>>("Squeeze"),
      row<bind_axes_input<ExpandDims>>("Unsqueeze"),
      row<plain<ExpandDims>>("ExpandDims", runtime),
      row<bind_transpose>("Transpose"),
      row<plain<Expand>>("Expand"),
      row<bind_tile>("Tile"),
      row<bind_shape>("Shape"),
      row<plain<SizeOf>>("Size"),
      row<bind_blocks<DepthToSpace>>("DepthToSpace"),
      row<bind_blocks<SpaceToDepth>>("SpaceToDepth"),
  });
  return rows;
}

}  // namespace strata::bindings
