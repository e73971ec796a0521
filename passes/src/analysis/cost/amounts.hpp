#pragma once

#include "strata/passes/cost.hpp"
#include "strata/passes/data_flow.hpp"

namespace strata::costs {

/// Adds the graph's constants and the tables in its descriptors, those of subgraphs too.
void add_weights(const Graph& graph, Total& parameters, Total& bytes);

Total peak_activation_bytes(const Graph& graph);

}  // namespace strata::costs
