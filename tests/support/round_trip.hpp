#pragma once

#include "strata/graph/graph.hpp"

namespace strata::test {

/// Checks that saving a parsed graph and parsing that gives the same layers, wiring, constants and types.
void check_round_trip(const Graph& graph);

}  // namespace strata::test
