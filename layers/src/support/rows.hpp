#pragma once

// The inputs of `ai.onnx.ml`.

#include "strata/graph/inference.hpp"

namespace strata {

/// The rows in a matrix of features. A vector is one row.
inline Dim rows_of(const Inference& in, std::size_t slot) {
  if (!in.shape(slot).has_rank()) return {};
  return in.shape(slot).rank() < 2 ? 1 : in.dim(slot, 0);
}

}  // namespace strata
