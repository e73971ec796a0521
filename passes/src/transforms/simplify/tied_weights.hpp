#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// Whether it is a constant matrix so large that a `Transpose` of it is better than a second copy.
[[nodiscard]] bool is_large_matrix(const Value* value);

[[nodiscard]] Pattern tied_weights();

}  // namespace strata::rewriting
