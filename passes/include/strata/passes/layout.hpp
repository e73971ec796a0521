#pragma once

#include "strata/passes/backend.hpp"
#include "strata/passes/pipeline.hpp"

namespace strata {

/// The same computation with each layer that has a layout, its weights, and the layers between two such in
/// this layout. Transposes are left only where the graph's inputs, its outputs or another layer need them. A
/// graph with errors comes back unchanged. Throws `std::invalid_argument` if the layout is unspecified.
[[nodiscard]] Graph with_layout(const Graph& graph, Layout layout, PipelineOptions options = {});

}  // namespace strata
