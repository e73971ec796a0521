#pragma once

#include "strata/passes/backend.hpp"
#include "strata/passes/pipeline.hpp"

namespace strata {

/// The graph simplified, with one layer for each norm, activation, attention, rotary embedding, product with
/// its epilogue, and quantized operation. docs/fusion.md has the families. A graph with errors comes back
/// unchanged. Throws `std::invalid_argument` if `skip` names no rewrite.
[[nodiscard]] Graph fuse(const Graph& graph, PipelineOptions options = {});

}  // namespace strata
