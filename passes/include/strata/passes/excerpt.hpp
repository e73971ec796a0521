#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// The layers within `depth` data edges of the layer or value with this name, in the graph's order.
/// Those that make or read a value are one edge from it. Throws `std::out_of_range` if nothing has the name.
[[nodiscard]] std::vector<const Layer*> layers_around(const Graph& graph, std::string_view name,
                                                      std::size_t depth);

/// The same around some layers of the graph, which are among them.
[[nodiscard]] std::vector<const Layer*> layers_around(const Graph& graph,
                                                      std::span<const Layer* const> layers,
                                                      std::size_t depth);

/// A graph of copies of some of `graph`'s layers, with their names and types. What they read from the
/// rest becomes an input, and what the rest reads from them an output.
[[nodiscard]] Graph excerpt(const Graph& graph, std::span<const Layer* const> layers);

}  // namespace strata
