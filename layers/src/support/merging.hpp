#pragma once

// What holds of a value that may be either of two.

#include "strata/graph/inference.hpp"

namespace strata {

/// What both types agree on. Fails if they differ in kind or dtype.
Type either(const Inference& in, const Type& a, const Type& b);

/// The same with contents. An empty sequence or optional says nothing about the shapes of its items.
Facts either(const Inference& in, const Facts& a, const Facts& b);

/// Whether it is a sequence or optional that surely holds nothing.
bool holds_nothing(const Facts& facts);

/// The same kind and dtype, with nothing known of the shape.
Type without_shape(const Type& type);

}  // namespace strata
