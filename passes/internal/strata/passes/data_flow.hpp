#pragma once

#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// `dim` if it is a number or a formula in the input dims alone; otherwise unknown.
[[nodiscard]] Dim if_decided_by_inputs(const Dim& dim);

// Each of these has an entry for every value of the graph, by its index.

/// The values that are the same in every run: constants, and what is computed from them alone.
[[nodiscard]] std::vector<bool> from_constants(const Graph& graph);

/// Those, and the values that are computed from sizes but not from the elements of any input.
[[nodiscard]] std::vector<bool> from_constants_and_sizes(const Graph& graph);

/// The place of the last layer that makes or reads each value; for the graph's outputs, the number of layers.
[[nodiscard]] std::vector<std::size_t> last_uses(const Graph& graph);

/// Whether a list of the first two kinds holds an output of the layer.
[[nodiscard]] bool makes_any(const Layer& layer, const std::vector<bool>& values);

}  // namespace strata
