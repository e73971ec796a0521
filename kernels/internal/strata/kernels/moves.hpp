#pragma once

// Kernels that move elements of any dtype of 8 bits or more. Their results are lazy, as lazy.hpp says.

#include "strata/kernels/walk.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::kernels {

/// The elements along the tracks, under a shape with as many.
[[nodiscard]] Tensor picked(const Tensor& source, Shape shape, Tracks tracks,
                            std::optional<Tensor> filler = {});
/// No part may be empty.
[[nodiscard]] Tensor joined(std::vector<Tensor> parts, std::size_t axis);

}  // namespace strata::kernels
