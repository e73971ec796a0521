// Rules that hold for any kind, by its traits.

#include <algorithm>

#include "strata/layers/control_flow.hpp"
#include "strata/layers/kinds.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

Operand as_constant(const Site& at, const Operand& operand) {
  const Value& value = *operand.value();
  const Contents contents = value.contents();
  if (!contents.elements() || !value.shape().is_static()) return operand;
  if (const auto numbers = value.dtype() == DataType::int64 ? known_numbers(operand) : std::nullopt)
    return at.constant(Tensor::of(value.shape(), *numbers));
  const bool is_one_float = value.dtype() == DataType::float32 && value.shape().rank() == 0;
  const double* number = is_one_float ? std::get_if<double>(&contents.elements()->front()) : nullptr;
  return number ? operand.number(*number) : operand;
}

/// Older operators take as attributes what newer ones take as inputs.
Outcome constant_operands(const Site& at) {
  std::vector<Operand> inputs = at.inputs();
  for (std::size_t slot = 1; slot < inputs.size(); ++slot) {
    if (inputs[slot] && inputs[slot].value()->role() == Role::computed)
      inputs[slot] = as_constant(at, inputs[slot]);
  }
  return at.replace_by(at.layer.descriptor(), inputs);
}

/// Older operators take no negative axes.
Outcome axes_from_the_front(const Site& at) {
  const auto axes = normalized_axes(at.layer);
  if (!axes) return no_match;
  const Descriptor& descriptor = at.layer.descriptor();
  const LayerTraits traits = descriptor.traits();
  const auto is_negative = [](std::int64_t axis) { return axis < 0; };
  if (traits.axis && *traits.axis < 0) return at.offer(descriptor.with(traits.axis, axes->front()));
  if (traits.axes && std::ranges::any_of(*traits.axes, is_negative))
    return at.offer(descriptor.with(traits.axes, *axes));
  const auto given = traits.axes_input ? known_numbers(at.input(*traits.axes_input)) : std::nullopt;
  if (!given || std::ranges::none_of(*given, is_negative)) return no_match;
  // These keep their order, which other inputs follow.
  const Operand counted{at.r, value_of_axes(at.layer)};
  Ints counted_up(given->size());
  std::ranges::transform(*given, counted_up.begin(), [&](std::int64_t axis) { return counted.axis(axis); });
  std::vector<Operand> inputs = at.inputs();
  Operand& slot = inputs[*traits.axes_input];
  slot = at.constant(Tensor::of(slot.value()->shape(), counted_up));
  return at.offer(descriptor, inputs);
}

Outcome scan_axes_from_the_front(const Site& at, const Scan& layer) {
  const std::size_t states = at.layer.inputs().size() - layer.captures - layer.scanned;
  const auto count_up = [&](Ints& axes, std::span<const Value* const> scanned) {
    for (std::size_t i = 0; i < axes.size(); ++i) {
      if (axes[i] < 0) axes[i] = scanned[states + i] ? Operand{at.r, scanned[states + i]}.axis(axes[i]) : 0;
    }
  };
  Scan plain = layer;
  count_up(plain.input_axes, at.layer.inputs());
  count_up(plain.output_axes, at.layer.outputs());
  if (Descriptor{plain} == layer) return no_match;
  return at.r.add(plain, values_of(at.inputs()), at.layer.outputs().size(),
                  {at.layer.subgraphs().begin(), at.layer.subgraphs().end()});
}

/// Constant weights are stored in the other order, unless that would store shared ones twice.
Operand with_channels_first(const Site& at, const Operand& weights) {
  const Tensor* tensor = readable_numbers(weights.value());
  if (!tensor || at.r.readers(weights.value()) > 1) return weights.move_axis(-1, 1);
  Ints order = counting(0, weights.rank());
  std::rotate(order.begin() + 1, order.end() - 1, order.end());
  return at.constant(transposed(*tensor, order));
}

Outcome channels_first(const Site& at) {
  const LayerTraits traits = at.layer.descriptor().traits();
  const auto is_last = [](const Layout* layout) { return layout && *layout == Layout::channels_last; };
  if (!is_last(traits.layout) && !is_last(traits.weight_layout)) return no_match;
  if (at.layer.as<Pooling>() && at.is_read(1)) return at.r.decline("its indices count in another order");
  Descriptor first = at.layer.descriptor();
  std::vector<Operand> inputs = at.inputs();
  const std::int64_t rank = is_last(traits.layout) ? inputs[0].rank() : -1;
  if (is_last(traits.weight_layout)) {
    inputs[1] = with_channels_first(at, inputs[1]);
    first = first.with(traits.weight_layout, Layout::channels_first);
  }
  if (is_last(traits.layout)) {
    inputs[0] = inputs[0].move_axis(-1, 1);
    const auto residual = traits.inputs.find("residual");
    if (residual && at.input(*residual) && at.input(*residual).rank() == rank)
      inputs[*residual] = inputs[*residual].move_axis(-1, 1);
    first = first.with(first.traits().layout, Layout::channels_first);
  }
  // A quantized layer that has no operator is better taken apart first, so that its codes are not moved.
  const auto quantized = detail::unwrap_quantized(first);
  if (quantized && quantized->result != QuantizedResult::accumulator && !at.supports(first, inputs))
    return no_match;
  std::vector<Operand> results = at.add(first, inputs);
  if (!is_last(traits.layout)) return values_of(results);
  for (Operand& result : results) result = result && result.rank() == rank ? result.move_axis(1, -1) : result;
  return values_of(results);
}

}  // namespace

std::span<const Rule> general_rules() {
  static constexpr auto all = std::to_array<Rule>({{"", constant_operands},
                                                   {"", channels_first, Form::given_up},
                                                   {"", axes_from_the_front},
                                                   rule<scan_axes_from_the_front>()});
  return all;
}

}  // namespace strata::decomposition
