#pragma once

// Moves known elements about, as the layers that move data do.

#include "strata/graph/inference.hpp"

namespace strata {

using detail::Extent;

/// The shape's dims, if it is small enough for its elements to be tracked.
std::optional<Ints> trackable(const Shape& shape);

/// Row-major strides.
Ints strides_of(const Ints& dims);

/// A tensor with these dims whose element at `index` is `source[offset + index · strides]`.
Elements read_strided(const Elements& source, const Ints& dims, const Ints& strides, std::int64_t offset = 0);

/// An input's elements, broadcast to `dims`; unknown ones if it has none.
Elements broadcast_elements(Inference& in, std::size_t slot, const Ints& dims);

/// Just the extent of `contents`, for an output that holds the same numbers in other places.
Contents extent_of(const Contents& contents);

/// Bounds from the extent of `contents`, for an output that holds some of the same numbers.
Contents bounds_of(const Contents& contents);

/// The contents of an input, for an output that holds the same elements in the same order.
Contents reshaped_contents(Inference& in, std::size_t slot);

/// The contents of an input, with no data read if there cannot be any.
inline Contents contents_if_any(Inference& in, std::size_t slot) {
  return in.has_contents(slot) ? in.contents(slot) : Contents{};
}

/// Holds where a tensor of this shape has no elements.
Condition is_empty(const Shape& shape);

}  // namespace strata
