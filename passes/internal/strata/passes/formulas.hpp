#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata {

/// Puts layers that work a formula out during the run wherever one is read, in the graph's outputs too.
/// It belongs before the patterns that look at a layer's inputs.
[[nodiscard]] Pattern formulas_to_layers();

}  // namespace strata
