#pragma once

// Questions that many patterns ask of a value or a layer.

#include <algorithm>

#include "strata/passes/views.hpp"

namespace strata::rewriting {

[[nodiscard]] inline bool is_one(const Dim& size) { return size == 1; }
/// Whether it has one element.
[[nodiscard]] inline bool is_single(const Shape& shape) {
  return shape.has_rank() && std::ranges::all_of(shape, is_one);
}
/// The size that meets the axis `back` places from the end when shapes broadcast, counted from 1.
[[nodiscard]] inline Dim size_from_end(const Shape& shape, std::size_t back) {
  return back <= shape.rank() ? shape[shape.rank() - back] : 1;
}

/// Whether it is a constant that holds this number throughout, or the `Fill` or `Expand` of one.
[[nodiscard]] bool is_all(const Value* value, double number);
/// The elements of an integer value, if they are all known numbers.
[[nodiscard]] std::optional<Ints> known_numbers_in(const Value* value);
/// The element of an integer value that has just one, if it is a known number.
[[nodiscard]] std::optional<std::int64_t> only_integer(const Value* value);
/// The one axis that the layer works along, counted from the front.
[[nodiscard]] std::optional<std::size_t> only_axis(const Layer& layer);
/// Whether it computes each element of its one output from those at that place, after broadcasting.
[[nodiscard]] bool is_pointwise(const Layer& layer);

/// A copy of the layer that reads another value in one slot.
const Value* add_with_input(Rewriter& r, const Layer& layer, std::size_t slot, const Value* input);

}  // namespace strata::rewriting
