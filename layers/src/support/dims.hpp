#pragma once

// Small edits of lists of dims.

#include "strata/graph/inference.hpp"

namespace strata {

inline Dims inserted(Dims dims, std::size_t axis, const Dim& dim) {
  dims.insert(dims.begin() + static_cast<std::ptrdiff_t>(axis), dim);
  return dims;
}

inline Dims erased(Dims dims, std::size_t axis) {
  dims.erase(dims.begin() + static_cast<std::ptrdiff_t>(axis));
  return dims;
}

inline Dims replaced(Dims dims, std::size_t axis, const Dim& dim) {
  dims[axis] = dim;
  return dims;
}

inline Dims joined(std::initializer_list<std::span<const Dim>> parts) {
  Dims dims;
  for (const std::span<const Dim> part : parts) dims.insert(dims.end(), part.begin(), part.end());
  return dims;
}

/// The axes 0, 1, ... up to `count`.
inline Ints first_axes(std::size_t count) {
  Ints axes(count);
  for (std::size_t axis = 0; axis < count; ++axis) axes[axis] = static_cast<std::int64_t>(axis);
  return axes;
}

/// The type of an input, which must be a tensor.
inline Type tensor_like(const Inference& in, std::size_t slot) {
  return {in.dtype(slot), in.shape(slot), in.type(slot).layout()};
}

/// The type of an input with other dims, in the same layout.
inline Type resized(const Inference& in, std::size_t slot, Dims dims) {
  return {in.dtype(slot), std::move(dims), in.type(slot).layout()};
}

/// The `count` integers of an input, each possibly unknown. Fails if it has another number of them.
inline Dims integers_of(Inference& in, std::size_t slot, std::size_t count) {
  Dims found = in.integers(slot).value_or(Dims(count));
  in.require(found.size() == count, "{} has {} entries, but must have {}", in.input(slot), found.size(),
             count);
  return found;
}

/// The shape that an input spells out.
inline Shape shape_in(Inference& in, std::size_t slot) {
  auto dims = in.integers(slot);
  if (!dims) return {};
  for (const Dim& dim : *dims)
    in.require(at_least(dim, 0), "the shape {} has the negative size {}", *dims, dim);
  return *std::move(dims);
}

}  // namespace strata
