#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

inline constexpr std::string_view asked_to_keep = "it is to be kept";

/// Whether a glob of `PipelineOptions::keep` matches the name or the operator of the layer, or of a node that
/// it came from, or the name of one of its outputs.
[[nodiscard]] bool is_kept(const Layer& layer, const Strings& globs);
/// Those that match no layer, not even in a subgraph.
[[nodiscard]] Strings unmatched_globs(const Graph& graph, Strings globs);

}  // namespace strata
