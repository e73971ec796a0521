#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// The same computation with `Reshape` in place of `ExpandDims`, `Squeeze` and `Flatten`, in subgraphs too.
/// An `ExpandDims` or `Squeeze` stays if its axes or its input's rank are unknown.
///
/// Every value keeps its name and type. A graph with errors comes back unchanged.
[[nodiscard]] Graph lower(const Graph& graph);

}  // namespace strata
