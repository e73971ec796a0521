#pragma once

// Constants and formulas in place of values whose elements the rules know.

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// Whether they are known, and speak of no size that arises during a run.
[[nodiscard]] bool are_in_input_dims(std::span<const Dim> dims);

/// A list of int64s: a constant if all are numbers, and otherwise a formula.
const Value* add_list(Rewriter& r, const Dims& entries);

/// Constants for a layer's outputs, if all their elements are known numbers.
Outcome known_numbers(Rewriter& r, const Layer& root);
/// The same, but integers may also be formulas in the input dims.
Outcome known_elements(Rewriter& r, const Layer& root);

}  // namespace strata::rewriting
