#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata::layout {

/// The permutation that takes a tensor of this rank from the other layout to this one.
[[nodiscard]] Ints order_into(Layout layout, std::size_t rank);
/// The permutation that undoes that.
[[nodiscard]] Ints order_out_of(Layout layout, std::size_t rank);

/// Whether the value's axes can be reordered without a transpose during a run: it is made of weights alone.
[[nodiscard]] bool is_stored(const Value* value);
/// The value with its axes in this order. Weights are transposed themselves, also behind a `Dequantize`.
const Value* reordered(Rewriter& r, const Value* value, const Ints& order);

}  // namespace strata::layout
