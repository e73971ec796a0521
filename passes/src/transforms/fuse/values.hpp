#pragma once

// Small questions about values that several families of fusions ask.

#include "strata/passes/match.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"

namespace strata::fusion {

using match::binary_op_of;
using strata::made_by;

/// The layer that makes the value by this operation, with NumPy's broadcasting; or null.
[[nodiscard]] const Layer* made_by(UnaryOp op, const Value* value);
[[nodiscard]] const Layer* made_by(BinaryOp op, const Value* value);
/// The value that this one is a view of, or null.
[[nodiscard]] const Value* viewed_value(const Value* value);

/// The first layer that passes the test, among `layer` and what only its arithmetic reads; or null. Most
/// layers end no formula, and a pattern finds that out this way before it builds a form.
template <std::predicate<const Layer&> Test>
[[nodiscard]] const Layer* find_under(const Rewriter& r, const Layer& layer, const Test& test,
                                      int depth = 5) {
  if (test(layer)) return &layer;
  const bool is_arithmetic = binary_op_of(layer) || made_by(UnaryOp::reciprocal, layer.output()) ||
                             made_by(UnaryOp::neg, layer.output());
  if (!is_arithmetic || depth == 0) return nullptr;
  for (const Value* input : layer.inputs()) {
    const bool is_private = input->producer() && r.readers(input) == 1;
    if (const Layer* found = is_private ? find_under(r, *input->producer(), test, depth - 1) : nullptr)
      return found;
  }
  return nullptr;
}

[[nodiscard]] bool are_equal(std::span<const Dim> a, std::span<const Dim> b);
[[nodiscard]] bool have_one_shape(const Value& a, const Value& b);
/// The size of an axis that is counted from the end, where -1 is the last; 1 if the value lacks the axis.
[[nodiscard]] Dim dim_from_end(const Value& value, std::int64_t axis);
/// Whether the value broadcasts against `rank` axes as `dims` would, laid along them from `axis` on.
[[nodiscard]] bool lies_along(const Value& value, std::span<const Dim> dims, std::size_t axis,
                              std::size_t rank);
[[nodiscard]] bool works_along_last_axis(const Layer& layer);

/// Whether the float parameters of fused layers are as precise as the numbers of the layer's result.
[[nodiscard]] bool is_fusable(const Layer& layer);
/// Whether a constant that was written as `wanted` could have become `found`, in this dtype.
[[nodiscard]] bool is_near(double found, double wanted, DataType dtype);

}  // namespace strata::fusion
