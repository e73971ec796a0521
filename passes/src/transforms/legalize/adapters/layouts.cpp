// Layers in the layout that the target has them in, or that the graph is in.

#include "strata/layers/normalization.hpp"
#include "transforms/layout/layer_move.hpp"
#include "transforms/legalize/adapters/adapters.hpp"

namespace strata::adaptation {

Outcome with_channels_last(const Site& at) {
  if (!at.layer.descriptor().traits().layout) return no_match;
  layout::HeldValues inputs;
  for (const Value* input : at.layer.inputs()) inputs.push_back({input});
  const layout::HeldValues moved = layout::moved_layer(at.r, at.layer, inputs, Layout::channels_last);
  return moved.empty() ? no_match : layout::restored(at.r, moved.front(), Layout::channels_last);
}

/// Its groups would otherwise be gathered between two transposes, which no layout can cancel.
Outcome group_norm_in_place(const Site& at) {
  const auto* layer = at.layer.as<GroupNorm>();
  if (!layer || layer->layout != Layout::channels_last || at.input(3) || at.input(4) || at.layer.output(1))
    return no_match;
  const Operand data = at.input(0);
  GroupNorm first = *layer;
  first.layout = Layout::channels_first;
  if (at.supports(first, {data.move_axis(-1, 1), at.input(1), at.input(2)})) return no_match;

  const Operand x = data.cast(data.dtype() == DataType::float64 ? data.dtype() : layer->compute_dtype);
  const Dims dims = x.dims();
  const Dim groups = layer->groups ? Dim{*layer->groups} : dims.back();
  const Dim members = floor_div(dims.back(), groups);
  const Operand grouped =
      x.reshape({dims.front(), product(std::span{dims}.subspan(1, dims.size() - 2)), groups, members});
  const Operand centered = grouped - grouped.reduce(ReduceOp::mean, {1, 3});
  const Operand variance = (centered * centered).reduce(ReduceOp::mean, {1, 3});
  const auto parameter = [&](std::size_t slot) {
    return viewed(at, at.input(slot).cast(x.dtype()), {groups, layer->per_group_parameters ? 1 : members});
  };
  const Operand normalized = centered / (variance + layer->epsilon).apply(UnaryOp::sqrt);
  const Operand result = (normalized * parameter(1) + parameter(2)).reshape(dims);
  return (layer->silu ? result.apply(UnaryOp::swish) : result).cast(data.dtype());
}

}  // namespace strata::adaptation
