#pragma once

// Small questions about values that several families of fusions ask.

#include "strata/layers/elementwise.hpp"
#include "transforms/support/queries.hpp"

namespace strata::fusion {

using rewriting::is_all;
using strata::made_by;

/// The layer that makes the value by this operation, with NumPy's broadcasting; or null.
[[nodiscard]] const Layer* made_by(UnaryOp op, const Value* value);
[[nodiscard]] const Layer* made_by(BinaryOp op, const Value* value);
/// Whether the layer is this operation on two operands, as either kind that can say it.
[[nodiscard]] bool is_pairwise(const Layer& layer, BinaryOp binary, VariadicOp variadic);
/// The value that this one is a view of, or null.
[[nodiscard]] const Value* viewed_value(const Value* value);

[[nodiscard]] bool are_equal(std::span<const Dim> a, std::span<const Dim> b);
[[nodiscard]] bool have_one_shape(const Value& a, const Value& b);
/// The size of an axis that is counted from the end, where -1 is the last; 1 if the value lacks the axis.
[[nodiscard]] Dim dim_from_end(const Value& value, std::int64_t axis);
/// Whether the value broadcasts against `rank` axes as `dims` would, laid along them from `axis` on.
[[nodiscard]] bool lies_along(const Value& value, std::span<const Dim> dims, std::size_t axis,
                              std::size_t rank);
[[nodiscard]] bool works_along_last_axis(const Layer& layer);

/// Whether a constant that was written as `wanted` could have become `found`, in this dtype.
[[nodiscard]] bool is_near(double found, double wanted, DataType dtype);

}  // namespace strata::fusion
