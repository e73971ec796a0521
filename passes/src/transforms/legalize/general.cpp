// Spellings that hold for any kind, by its traits.

#include <algorithm>

#include "strata/layers/kinds.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::spelling {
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
  return at.restate(at.layer.descriptor(), inputs);
}

/// Negative axes came with opset 11.
Outcome axes_from_the_front(const Site& at) {
  const auto axes = at.opset < 11 ? normalized_axes(at.layer) : std::nullopt;
  if (!axes) return no_match;
  const Descriptor& descriptor = at.layer.descriptor();
  const LayerTraits traits = descriptor.traits();
  const auto is_negative = [](std::int64_t axis) { return axis < 0; };
  if (traits.axis && *traits.axis < 0) return at.restate(descriptor.with(traits.axis, axes->front()));
  if (traits.axes && std::ranges::any_of(*traits.axes, is_negative))
    return at.restate(descriptor.with(traits.axes, *axes));
  const auto given = traits.axes_input ? known_numbers(at.input(*traits.axes_input)) : std::nullopt;
  if (!given || std::ranges::none_of(*given, is_negative)) return no_match;
  // These keep their order, which other inputs follow.
  const Operand counted{at.r, value_of_axes(at.layer)};
  Ints counted_up(given->size());
  std::ranges::transform(*given, counted_up.begin(), [&](std::int64_t axis) { return counted.axis(axis); });
  std::vector<Operand> inputs = at.inputs();
  Operand& slot = inputs[*traits.axes_input];
  slot = at.constant(Tensor::of(slot.value()->shape(), counted_up));
  return at.restate(descriptor, inputs);
}

Outcome channels_first(const Site& at) {
  const LayerTraits traits = at.layer.descriptor().traits();
  // Other quantized layers are first spelled as plain ones.
  const auto quantized = detail::unwrap_quantized(at.layer.descriptor());
  if (quantized && quantized->result != QuantizedResult::accumulator) return no_match;
  std::vector<Operand> inputs = at.inputs();
  if (traits.weight_layout && *traits.weight_layout == Layout::channels_last) {
    inputs[1] = inputs[1].move_axis(-1, 1);
    return at.restate(at.layer.descriptor().with(traits.weight_layout, Layout::channels_first), inputs);
  }
  if (!traits.layout || *traits.layout != Layout::channels_last) return no_match;
  if (at.layer.as<Pooling>() && at.is_read(1)) return at.r.decline("its indices count in another order");
  const std::int64_t rank = inputs[0].rank();
  for (const std::size_t slot : {std::size_t{0}, traits.inputs.find("residual").value_or(0)}) {
    if (at.input(slot) && at.input(slot).rank() == rank && inputs[slot].value() == at.layer.input(slot))
      inputs[slot] = inputs[slot].move_axis(-1, 1);
  }
  std::vector<Operand> results =
      at.add(at.layer.descriptor().with(traits.layout, Layout::channels_first), inputs);
  for (Operand& result : results) result = result && result.rank() == rank ? result.move_axis(1, -1) : result;
  return values_of(results);
}

}  // namespace

std::span<const Spelling> general_spellings() {
  static constexpr auto all =
      std::to_array<Spelling>({{"", constant_operands}, {"", channels_first}, {"", axes_from_the_front}});
  return all;
}

}  // namespace strata::spelling
