#pragma once

// Patterns that find layers which ONNX has no operator for.

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// A `Concat` is a `Stack` if each input was just given the axis that it joins.
Outcome stack_of_expanded(Rewriter& r, const Layer& root);
/// A `ConcatFromSequence` of known items is their `Stack` or `Concat`.
Outcome join_of_known_items(Rewriter& r, const Layer& root);
/// The `SpaceToBatchNd` or `BatchToSpaceNd` that a chain of layers up to the root provably is.
Outcome batch_blocks(Rewriter& r, const Layer& root);

/// The items of a sequence that was made, and then changed only at fixed positions.
[[nodiscard]] std::optional<Values> items_of(const Value* sequence);

}  // namespace strata::rewriting
