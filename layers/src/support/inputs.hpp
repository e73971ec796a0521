#pragma once

// Types and shapes that follow from a layer's inputs.

#include "strata/graph/inference.hpp"
#include "support/dims.hpp"

namespace strata {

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

/// The shape that an input holds.
inline Shape shape_in(Inference& in, std::size_t slot) {
  auto dims = in.integers(slot);
  if (!dims) return {};
  for (const Dim& dim : *dims)
    in.require(at_least(dim, 0), "the shape {} has the negative size {}", *dims, dim);
  return *std::move(dims);
}

/// The first input with its axis `along` replaced by all axes of the second. Both must have a rank.
inline Dims gathered_dims(const Inference& in, std::size_t along) {
  const std::span data = in.shape(0).dims();
  return joined({data.first(along), in.shape(1).dims(), data.subspan(along + 1)});
}

}  // namespace strata
