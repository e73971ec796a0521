#pragma once

#include <vector>

#include "strata/graph/graph.hpp"

namespace strata::report {

/// The layers, each right after what it needs, from the first output on. Unlike the graph's own order, this
/// one follows from the wiring alone. Layers that no output needs come last.
[[nodiscard]] std::vector<const Layer*> in_order_of_need(const Graph& graph);

/// The layers by their groups, each of which comes after those that it reads from. Where groups would feed
/// each other in a circle, the earliest is cut into pieces. `groups` has for each layer the place of its
/// group's first.
[[nodiscard]] std::vector<std::vector<const Layer*>> in_groups(std::span<const Layer* const> layers,
                                                               std::span<const std::size_t> groups);

}  // namespace strata::report
