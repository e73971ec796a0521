#pragma once

#include <string>

#include "strata/graph/graph.hpp"

namespace strata {

/// A graph in which every input whose axis 0 is 1 has the dim `name` there. For a batch it gives what `graph`
/// gives for its samples one by one. It may hold needless reshapes, which `simplify` removes.
///
/// Throws a `Fault` that names the layer where that cannot be proven, and `std::invalid_argument` if the name
/// is no identifier or is taken.
[[nodiscard]] Graph free_batch(const Graph& graph, const std::string& name = "batch");

}  // namespace strata
