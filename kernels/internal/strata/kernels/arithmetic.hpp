#pragma once

// Kernels that compute, on tensors whose dtypes are numbers. Their results are lazy, as lazy.hpp says.
// Operands broadcast. Floats are computed as doubles and rounded once, and integers wrap.
// Each throws a `Fault` where runtimes would fail or disagree, and returns nothing for what it cannot do.

#include "strata/passes/tensors.hpp"

namespace strata::kernels {

[[nodiscard]] Tensor cast_numbers(const Tensor& source, DataType dtype);
[[nodiscard]] std::optional<Tensor> unary(const Unary& function, const Tensor& x);
[[nodiscard]] inline std::optional<Tensor> unary(UnaryOp op, const Tensor& x) { return unary(Unary{op}, x); }
/// The result has a's dtype, or is boolean. Floats of two dtypes may meet.
[[nodiscard]] std::optional<Tensor> binary(BinaryOp op, const Tensor& a, const Tensor& b);
[[nodiscard]] Tensor chosen(const Tensor& condition, const Tensor& a, const Tensor& b);
/// The result keeps the axes, with a size of 1.
[[nodiscard]] std::optional<Tensor> reduction(ReduceOp op, const Tensor& source, const Ints& axes);

}  // namespace strata::kernels
