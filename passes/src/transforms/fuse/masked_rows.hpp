#pragma once

// A row of scores whose mask is all -infinity has no softmax. Spelled out, it gives NaN, or 0 behind a guard.
// ONNX's `Attention` gives 0 there, and runtimes differ. So where it matters, a `Where` sets such rows
// afterwards.

#include "strata/passes/rewriter.hpp"

namespace strata::fusion {

/// False if each row of the mask surely has an element above -infinity.
[[nodiscard]] bool may_block_rows(Rewriter& r, const Value& mask);

/// For each row of the mask, whether it is all -infinity. The last axis stays, with size 1.
[[nodiscard]] const Value* blocked_rows(Rewriter& r, const Value* mask);

}  // namespace strata::fusion
