#pragma once

// Constants and formulas in place of values whose elements the rules know.

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// Whether it follows from the input dims, and reads the same in a report, where those start at 1. There
/// `min(past, 1)` would become a number for good, and a model saved from that graph would have the number.
[[nodiscard]] bool can_be_formula(const Dim& dim);

/// A list of int64s: a constant if all are numbers, and otherwise a formula.
const Value* add_list(Rewriter& r, const Dims& entries);

/// Constants for a layer's outputs, if all their elements are known numbers.
Outcome known_numbers(Rewriter& r, const Layer& root);
/// The same, but integers may also be formulas in the input dims.
Outcome known_elements(Rewriter& r, const Layer& root);

}  // namespace strata::rewriting
