#pragma once

// Floats that follow from sizes, but whose roundings can change a size that is made of them. Such a size has
// no formula: in float32, 1 / 41 * 41 is below 1. It has a bound.

#include "strata/graph/inference.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata {

/// A product, quotient, minimum or maximum of two floats that are not negative; otherwise unknown.
Element rounded(BinaryOp op, const Element& a, const Element& b);

/// A symbol for the floor of such a float. Its limit is one more than the floor of the true ratio.
Dim rounded_floor(Inference& in, const detail::Ratio& ratio);

/// For a size that is about to be rounded up to a large multiple: if it is such a symbol, the floor of the
/// true ratio. That gives another multiple only where the ratio is exactly 1 past one, which a report assumes
/// it is not. Nothing that is saved rests on this.
Dim steadied(Inference& in, const Dim& size, const Dim& multiple);

}  // namespace strata
