#include "strata/layers/resolved.hpp"

#include "strata/graph/kind_access.hpp"
#include "strata/layers/layers.hpp"
#include "support/dims.hpp"

namespace strata {
namespace {

std::optional<Ints> numbers_in(const Value* value) {
  const auto dims = known_integers(value);
  return dims ? Shape{*dims}.constants() : std::nullopt;
}

std::optional<Ints> squeezed_axes(const Shape& shape) {
  Ints axes;
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    const Condition is_one = equal(shape[axis], 1);
    if (is_one.is_false()) continue;
    if (!is_one.is_true()) return std::nullopt;
    axes.push_back(static_cast<std::int64_t>(axis));
  }
  return axes;
}

/// The numbers in an input or, if it is omitted or empty, `absent`.
std::optional<Ints> numbers_or(const Value* input, const std::optional<Ints>& absent) {
  const auto given = input ? numbers_in(input) : Ints{};
  return given && given->empty() ? absent : given;
}

Ints all_axes_of(const Layer& layer) { return first_axes(value_of_axes(layer)->shape().rank()); }

/// The input, unless it is a scale or zero point of a quantized layer.
const Value* operand_of(const Layer& layer, std::size_t slot) {
  return slot < layer.descriptor().traits().quantized_operands.value_or(slot + 1) ? layer.input(slot)
                                                                                  : nullptr;
}

/// The axes as the layer states them, or its default ones.
std::optional<Ints> stated_axes(const Layer& layer) {
  if (detail::KindAccess::works_out_axes(layer)) return detail::KindAccess::working_axes(layer);
  const LayerTraits traits = layer.descriptor().traits();
  if (traits.axis) return Ints{*traits.axis};
  if (const auto slot = traits.axes_input) {
    if (operand_of(layer, *slot)) return numbers_in(layer.input(*slot));
    return *slot >= traits.inputs.least() ? std::optional{all_axes_of(layer)} : std::nullopt;
  }
  const auto field = detail::axes_field(layer.descriptor());
  if (!field) return std::nullopt;
  if (const auto* axis = std::get_if<std::int64_t>(&field->value)) return Ints{*axis};
  if (const auto* axes = std::get_if<Ints>(&field->value)) return axes->empty() ? all_axes_of(layer) : *axes;
  return std::nullopt;
}

/// The entries of a list for the axes that the layer works along, spread over all axes, once or twice over.
std::optional<Dims> on_all_axes(const Layer& layer, const Value* list, std::size_t times, const Dim& others) {
  const auto axes = normalized_axes(layer);
  const std::size_t rank = layer.input(0)->shape().rank();
  Dims all(times * rank, others);
  const auto given = known_integers(list);
  if (axes && !list) return all;
  if (!axes || !given || given->size() != times * axes->size()) return std::nullopt;
  for (std::size_t entry = 0; entry < given->size(); ++entry)
    all[entry / axes->size() * rank + static_cast<std::size_t>((*axes)[entry % axes->size()])] =
        (*given)[entry];
  return all;
}

}  // namespace

// `normalized_axes` asks these only if the rank is known.

std::optional<Ints> Dft::working_axes(const Layer& layer) const {
  return numbers_or(layer.input(2), Ints{-2});
}

std::optional<Ints> Reduce::working_axes(const Layer& layer) const {
  return numbers_or(operand_of(layer, 1), skip_without_axes ? Ints{} : all_axes_of(layer));
}

std::optional<Ints> Slice::working_axes(const Layer& layer) const {
  if (operand_of(layer, 3)) return numbers_in(layer.input(3));
  const auto count = layer.input(1) ? layer.input(1)->shape().count().constant() : std::nullopt;
  if (!count || *count > std::ssize(all_axes_of(layer))) return std::nullopt;
  return first_axes(static_cast<std::size_t>(*count));
}

std::optional<Ints> Squeeze::working_axes(const Layer& layer) const {
  return numbers_or(operand_of(layer, 1), squeezed_axes(layer.input(0)->shape()));
}

std::optional<Ints> Transpose::working_axes(const Layer& layer) const {
  const Ints all = all_axes_of(layer);
  return permutation.empty() ? Ints(all.rbegin(), all.rend()) : permutation;
}

std::optional<ExplicitWindow> explicit_window(const Layer& layer) {
  return detail::KindAccess::explicit_window(layer);
}

std::optional<Dims> explicit_pads(const Layer& layer) {
  if (operation_of<Pad>(layer)) return on_all_axes(layer, layer.input(1), 2, 0);
  const auto window = explicit_window(layer);
  return window ? std::optional{window->pads} : std::nullopt;
}

AutoPad equivalent_auto_pad(const Layer& layer) {
  const auto window = explicit_window(layer);
  if (!window || layer.input(0)->shape().rank() != window->kernel.size() + 2) return AutoPad::notset;
  const Layout* layout = layer.descriptor().traits().layout;
  const std::size_t first = layout && *layout == Layout::channels_last ? 1 : 2;
  bool is_valid = true;
  bool is_same = true;
  for (std::size_t axis = 0; axis < window->kernel.size(); ++axis) {
    Dim size = layer.input(0)->shape()[first + axis];
    Dim windows = layer.output()->shape()[first + axis];
    if (operation_of<TransposedConvolution>(layer)) std::swap(size, windows);
    const std::int64_t stride = window->strides[axis];
    const Dim span = (window->kernel[axis] - 1) * window->dilations[axis] + 1;
    is_valid =
        is_valid && window->pads[axis] == 0 && surely_equal(windows, floor_div(size - span, stride) + 1);
    is_same = is_same && surely_equal(windows, ceil_div(size, stride)) &&
              surely_equal(window->pads[axis], floor_div(max((windows - 1) * stride + span - size, 0), 2));
  }
  return is_valid ? AutoPad::valid : is_same ? AutoPad::same_upper : AutoPad::notset;
}

std::optional<std::vector<AxisSlice>> explicit_slice(const Layer& layer) {
  if (!operation_of<Slice>(layer) || !layer.output()) return std::nullopt;
  const Shape& shape = layer.input(0)->shape();
  const auto starts = on_all_axes(layer, layer.input(1), 1, 0);
  const auto steps = on_all_axes(layer, operand_of(layer, 4), 1, 1);
  if (!starts || !steps || layer.output()->shape().rank() != shape.rank()) return std::nullopt;
  std::vector<AxisSlice> slices;
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    const Dim& start = (*starts)[axis];
    const Dim& size = shape[axis];
    const Dim& count = layer.output()->shape()[axis];
    const auto step = (*steps)[axis].constant();
    const bool is_from_front = surely_at_least(start, 0);
    if (!step || (!is_from_front && !surely_at_least(-1, start))) return std::nullopt;
    const Dim first = is_from_front ? min(start, *step > 0 ? size : size - 1) : max(start, 0 - size) + size;
    slices.push_back({max(first, 0), count == 1 ? 1 : *step, count});
  }
  return slices;
}

std::optional<Floats> explicit_scales(const Layer& layer) {
  const auto* resize = operation_of<Resize>(layer);
  const auto axes = resize ? normalized_axes(layer) : std::nullopt;
  if (!axes || !layer.output() || resize->coordinates == CoordinateMode::tf_crop_and_resize)
    return std::nullopt;
  const Shape& from = layer.input(0)->shape();
  const Shape& to = layer.output()->shape();
  const bool has_sizes = operand_of(layer, 3) && layer.input(3)->shape().count() != 0;
  if (to.rank() != from.rank() || (has_sizes && resize->aspect != AspectPolicy::stretch)) return std::nullopt;
  const Contents given = has_sizes || !operand_of(layer, 2) ? Contents{} : layer.input(2)->contents();
  Floats scales(from.rank(), 1);
  for (std::size_t entry = 0; entry < axes->size(); ++entry) {
    const auto axis = static_cast<std::size_t>((*axes)[entry]);
    if (has_sizes && from[axis] == to[axis]) continue;
    const auto before = from[axis].constant();
    const auto after = to[axis].constant();
    const double* scale = given.elements() ? std::get_if<double>(&given.elements()->at(entry)) : nullptr;
    if (!scale && !(has_sizes && before > 0 && after)) return std::nullopt;
    scales[axis] =
        scale ? static_cast<float>(*scale) : static_cast<float>(*after) / static_cast<float>(*before);
  }
  return scales;
}

const Value* value_of_axes(const Layer& layer) {
  return layer.descriptor().traits().axes_in == AxesIn::output ? layer.output() : layer.input(0);
}

std::optional<Ints> normalized_axes(const Layer& layer) {
  const Value* counted = value_of_axes(layer);
  if (!counted || !counted->shape().has_rank()) return std::nullopt;
  auto axes = stated_axes(layer);
  if (!axes) return std::nullopt;
  const auto rank = std::ssize(counted->shape().dims());
  const std::int64_t end = layer.descriptor().traits().axes_in == AxesIn::gaps ? rank + 1 : rank;
  for (std::int64_t& axis : *axes) {
    if (axis < 0) axis += rank;
    if (axis < 0 || axis >= end) return std::nullopt;
  }
  return axes;
}

std::optional<Dims> known_integers(const Value* value) {
  const Contents contents = value ? value->contents() : Contents{};
  if (!contents.elements()) return std::nullopt;
  Dims dims;
  std::ranges::transform(*contents.elements(), std::back_inserter(dims), as_dim);
  return std::ranges::all_of(dims, &Dim::is_known) ? std::optional{std::move(dims)} : std::nullopt;
}

}  // namespace strata
