#pragma once

#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// An error for each value, in subgraphs too, at which a size that is not a number comes in. Values that
/// follow from it get none. The error for an input has an empty location.
[[nodiscard]] std::vector<Diagnostic> dynamic_dims(const Graph& graph);

}  // namespace strata
