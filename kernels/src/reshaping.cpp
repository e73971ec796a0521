#include "strata/layers/reshaping.hpp"

#include "evaluators.hpp"
#include "strata/layers/blocks.hpp"
#include "strata/layers/joining.hpp"

namespace strata::kernels {
namespace {

Result view_layer(const Site& at) { return reshaped(at.operand(), at.shape()); }
Result transpose_layer(const Site& at) { return transposed(at.operand(), at.axes()); }
Result expand_layer(const Site& at) { return broadcast(at.operand(), at.sizes()); }

Result concat_layer(const Site& at) {
  std::vector<Tensor> parts;
  for (const Value* input : at.layer.inputs()) {
    if (input && input->tensor()->count() > 0) parts.push_back(*input->tensor());
  }
  if (bit_width(at.dtype()) < 8 || parts.empty()) return std::nullopt;
  return joined(std::move(parts), at.axis());
}

Result depth_to_space_layer(const Site& at) {
  const auto [block, order, layout] = at.as<DepthToSpace>();
  if (layout == Layout::channels_last) return std::nullopt;
  const Shape& in = at.operand().shape();
  const Tensor moved =
      order == BlockOrder::dcr
          ? transposed(reshaped(at.operand(), {in[0], block, block, at.shape()[1], in[2], in[3]}),
                       {0, 3, 4, 1, 5, 2})
          : transposed(reshaped(at.operand(), {in[0], at.shape()[1], block, block, in[2], in[3]}),
                       {0, 1, 4, 2, 5, 3});
  return reshaped(moved, at.shape());
}

Result space_to_depth_layer(const Site& at) {
  const auto [block, order, layout] = at.as<SpaceToDepth>();
  if (layout == Layout::channels_last) return std::nullopt;
  const Shape& out = at.shape();
  const Tensor blocks =
      reshaped(at.operand(), {out[0], at.operand().shape()[1], out[2], block, out[3], block});
  return reshaped(
      transposed(blocks, order == BlockOrder::dcr ? Ints{0, 3, 5, 1, 2, 4} : Ints{0, 1, 3, 5, 2, 4}), out);
}

}  // namespace

Evaluators reshaping_evaluators() {
  using enum Evaluator::Needs;
  return {
      {Reshape::kind, view_layer, sizes},
      {Flatten::kind, view_layer, sizes},
      {Squeeze::kind, view_layer, sizes},
      {ExpandDims::kind, view_layer, sizes},
      {Transpose::kind, transpose_layer, sizes},
      {Expand::kind, expand_layer, sizes},
      {Concat::kind, concat_layer, sizes},
      {DepthToSpace::kind, depth_to_space_layer, sizes},
      {SpaceToDepth::kind, space_to_depth_layer, sizes},
  };
}

}  // namespace strata::kernels
