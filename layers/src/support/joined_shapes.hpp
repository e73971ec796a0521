#pragma once

#include "strata/graph/inference.hpp"

namespace strata {

/// The shape of tensors joined along `axis`, which is a new one or one that they have.
Shape joined_shape(Inference& in, std::span<const Shape* const> parts, std::int64_t axis, bool new_axis);

}  // namespace strata
