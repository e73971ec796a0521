#include "operand_limits.hpp"

#include <algorithm>

#include "strata/layers/elementwise.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/resampling.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/selection.hpp"

namespace strata::bindings {
namespace {

bool has_negative_axis(const Layer& layer, std::span<const Value* const> inputs) {
  // These have always counted from the back by default.
  if (layer.as<OneHot>() || layer.as<TopK>() || layer.as<LpNorm>()) return false;
  const LayerTraits traits = layer.descriptor().traits();
  if (traits.axis) return *traits.axis < 0;
  if (traits.axes) return std::ranges::any_of(*traits.axes, [](std::int64_t axis) { return axis < 0; });
  const auto given = traits.axes_input && *traits.axes_input < inputs.size()
                         ? known_integers(inputs[*traits.axes_input])
                         : std::nullopt;
  return given && std::ranges::any_of(*given, [](const Dim& axis) { return !surely_at_least(axis, 0); });
}

bool has_several_scales(const Layer& layer) {
  return (layer.as<Quantize>() || layer.as<Dequantize>()) && layer.input(1)->shape().count() != 1;
}

bool broadcasts(const Layer& layer) {
  const auto is_narrower = [&](const Value* input) {
    const auto is_kept = [](const Dim& own, const Dim& result) { return own != 1 || result == 1; };
    return layer.output()->shape().has_rank() &&
           !std::ranges::equal(input->shape(), layer.output()->shape(), is_kept);
  };
  return layer.as<Variadic>() && layer.output() && std::ranges::any_of(layer.inputs(), is_narrower);
}

}  // namespace

std::string_view limit_passed(const Layer& layer, std::span<const Value* const> inputs, std::int64_t opset) {
  if (opset < 8 && broadcasts(layer)) return "it broadcasts";
  if (opset < 11 && has_negative_axis(layer, inputs)) return "it has a negative axis";
  if (opset < 13 && has_several_scales(layer)) return "it has several scales";
  if (opset >= 13 && layer.as<Resize>() && layer.input(2) && layer.input(3)) return "it has scales and sizes";
  if (opset < 20 && layer.as<GridSample>() && layer.input(0)->shape().has_rank() &&
      layer.input(0)->shape().rank() != 4)
    return "its data is no image of rank 4";
  return {};
}

}  // namespace strata::bindings
