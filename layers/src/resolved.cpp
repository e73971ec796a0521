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

/// The axes as the layer states them, or its default ones.
std::optional<Ints> stated_axes(const Layer& layer) {
  if (detail::KindAccess::works_out_axes(layer)) return detail::KindAccess::working_axes(layer);
  const LayerTraits traits = layer.descriptor().traits();
  if (traits.axis) return Ints{*traits.axis};
  if (const auto slot = traits.axes_input) {
    if (layer.input(*slot)) return numbers_in(layer.input(*slot));
    return *slot >= traits.inputs.least() ? std::optional{all_axes_of(layer)} : std::nullopt;
  }
  const auto field = detail::axes_field(layer.descriptor());
  if (!field) return std::nullopt;
  if (const auto* axis = std::get_if<std::int64_t>(&field->value)) return Ints{*axis};
  if (const auto* axes = std::get_if<Ints>(&field->value)) return axes->empty() ? all_axes_of(layer) : *axes;
  return std::nullopt;
}

}  // namespace

// `normalized_axes` asks these only if the rank is known.

std::optional<Ints> Dft::working_axes(const Layer& layer) const {
  return numbers_or(layer.input(2), Ints{-2});
}

std::optional<Ints> Reduce::working_axes(const Layer& layer) const {
  return numbers_or(layer.input(1), skip_without_axes ? Ints{} : all_axes_of(layer));
}

std::optional<Ints> Slice::working_axes(const Layer& layer) const {
  if (layer.input(3)) return numbers_in(layer.input(3));
  const auto count = layer.input(1) ? layer.input(1)->shape().count().constant() : std::nullopt;
  if (!count || *count > std::ssize(all_axes_of(layer))) return std::nullopt;
  return first_axes(static_cast<std::size_t>(*count));
}

std::optional<Ints> Squeeze::working_axes(const Layer& layer) const {
  return numbers_or(layer.input(1), squeezed_axes(layer.input(0)->shape()));
}

std::optional<Ints> Transpose::working_axes(const Layer& layer) const {
  const Ints all = all_axes_of(layer);
  return permutation.empty() ? Ints(all.rbegin(), all.rend()) : permutation;
}

std::optional<ExplicitWindow> explicit_window(const Layer& layer) {
  return detail::KindAccess::explicit_window(layer);
}

std::optional<Dims> explicit_pads(const Layer& layer) {
  const auto window = explicit_window(layer);
  return window ? std::optional{window->pads} : std::nullopt;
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
