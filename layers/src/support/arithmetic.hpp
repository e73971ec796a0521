#pragma once

// Arithmetic on single elements, with the results that a runtime gets in the given dtype.
// Whatever might round, wrap or overflow differently is unknown.

#include "strata/graph/inference.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata {

using detail::Ratio;

Element compute(Inference& in, BinaryOp op, const Element& a, const Element& b, DataType dtype);
Element compute(Inference& in, UnaryOp op, const Element& a, DataType dtype);
Element convert(Inference& in, const Element& a, DataType to);

/// A float as an exact ratio, if it is a short binary fraction or a formula of them.
std::optional<Ratio> exact_ratio(const Element& element);
/// Records what a size that was computed from this ratio rests on.
void assume_exact(Inference& in, const Ratio& ratio);

/// 1 where `a >= b`, else 0.
Dim is_at_least(Inference& in, const Dim& a, const Dim& b);

}  // namespace strata
