#pragma once

// What the elementwise layers do to one element. Each of these gives null for an operation that has no such
// form.

#include "strata/layers/elementwise.hpp"

namespace strata::kernels {

/// An element and the operands that follow it, or its function's parameters.
template <class Number>
using Function = Number (*)(Number, Number, Number);

[[nodiscard]] Function<double> float_function(UnaryOp op);
[[nodiscard]] Function<double> float_function(BinaryOp op);
/// These wrap. A divisor must not be 0, and a shift or an exponent must be from 0 to 63.
[[nodiscard]] Function<std::int64_t> integer_function(UnaryOp op);
[[nodiscard]] Function<std::int64_t> integer_function(BinaryOp op);

/// Alpha and beta, with ONNX's defaults for those that are not set.
[[nodiscard]] std::pair<float, float> parameters_of(const Unary& layer);

}  // namespace strata::kernels
