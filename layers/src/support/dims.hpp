#pragma once

// Small edits of lists of dims.

#include "strata/graph/dim.hpp"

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

}  // namespace strata
