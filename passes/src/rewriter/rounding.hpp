#pragma once

// Where the last place of a float matters.
//
// A `Floor`, a comparison or a cast to integers makes a whole step of it. Models rely on that being right
// where their arithmetic is exact: floor(41 / 41) is 1 in every engine, and floor(41 * (1 / 41)) is not. So
// it matters back from such a step, until a function that each engine rounds in its own way, such as a `Tanh`
// or a softmax, or until the third product, whose sums each engine orders in its own way.
// A sum with a large constant is such a step too: it rounds the other term coarsely, or cancels it.
//
// A divisor or the operand of a logarithm magnifies any error near 0, even in the sign of a zero. That
// matters back to the nearest sum.

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// For each layer, whether the rounding of its results matters. `outputs_matter` says so for the graph's.
[[nodiscard]] std::vector<bool> where_rounding_matters(const Graph& graph, bool outputs_matter);

}  // namespace strata::rewriting
