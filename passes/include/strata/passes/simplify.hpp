#pragma once

#include "strata/passes/pipeline.hpp"

namespace strata {

using SimplifyOptions = PipelineOptions;

/// A smaller graph that computes the same and can be saved. docs/simplify.md lists the rewrites.
/// A graph with errors comes back unchanged. Throws `std::invalid_argument` if `skip` names no rewrite.
[[nodiscard]] Graph simplify(const Graph& graph, PipelineOptions options = {});

}  // namespace strata
