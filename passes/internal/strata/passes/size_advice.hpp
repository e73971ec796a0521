#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// For a model that fails as `given`, and that `open` is with its sizes left open: notes on the requirements
/// that the sizes break, and on the nearest sizes that work. None if the sizes are not the cause.
[[nodiscard]] std::vector<Diagnostic> advise_on_sizes(const Graph& open, const Graph& given);

/// For a sound graph: a diagnostic for each requirement that some of its sizes may break, and one if the list
/// may be incomplete.
[[nodiscard]] std::vector<Diagnostic> open_requirements(const Graph& graph, Severity severity);

}  // namespace strata
