#pragma once

// Size code is the layers whose outputs the rules know element by element, as formulas in sizes. It is left
// alone until another layer reads it. That reader keeps it, or gets the `ShapeMaterializer`'s plan if that
// adds fewer layers. Either way the result is then at hand for later readers, at no cost.

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

[[nodiscard]] bool is_size_code(const Layer& layer);

/// How many layers it takes to have the value, beyond those that earlier readers have settled on.
[[nodiscard]] std::size_t size_cost(Rewriter& r, const Value* value);
/// The same for a list that `Rewriter::integers` would make; very many if it cannot.
[[nodiscard]] std::size_t size_cost(Rewriter& r, const Dims& entries);

/// Settles the size code that the layer reads.
Outcome cheapest_sizes(Rewriter& r, const Layer& root);

}  // namespace strata::rewriting
