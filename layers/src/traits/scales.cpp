// For each kind that may be quantized by channel: how many scales an operand can have, or unknown.

#include "strata/graph/inference.hpp"
#include "strata/layers/layers.hpp"

namespace strata {

Dim Convolution::scaled_channels(const Inference& in, std::size_t slot) const {
  return slot == 1 || slot == 2 ? in.dim(1, 0) : 1;
}

Dim Gemm::scaled_channels(const Inference& in, std::size_t slot) const {
  return slot == 1 || slot == 2 ? in.dim(1, transpose_b ? 0 : 1) : 1;
}

Dim MatMul::scaled_channels(const Inference& in, std::size_t slot) const {
  const std::size_t operand = slot == 0 ? 0 : 1;
  if (slot > 2 || in.shape(operand).rank() < 2) return {};
  return slot == 0 ? in.dim(0, transpose_a ? -1 : -2) : in.dim(1, transpose_b ? -2 : -1);
}

Dim ProjectedAttention::scaled_channels(const Inference& in, std::size_t slot) const {
  return slot == 1 ? in.dim(1, 1) : 1;
}

Dim Recurrent::scaled_channels(const Inference& in, std::size_t slot) const {
  return slot == 1 || slot == 2 ? in.dim(slot, 0) : 1;
}

}  // namespace strata
