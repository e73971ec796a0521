#pragma once

#include <vector>

#include "strata/graph/graph.hpp"

namespace strata::report {

/// The layers, each right after what it needs, from the first output on. Unlike the graph's own order, this
/// one follows from the wiring alone. Layers that no output needs come last.
[[nodiscard]] std::vector<const Layer*> in_order_of_need(const Graph& graph);

}  // namespace strata::report
