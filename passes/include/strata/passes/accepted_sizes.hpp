#pragma once

#include <optional>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// What a model needs of its named input dims.
struct AcceptedSizes {
  /// As a person would say them. Within the dims' ranges, they hold exactly where the graph's own do.
  std::vector<Requirement> requirements;
  /// The first layer that may need more than is listed.
  std::optional<Location> incomplete_from;
};

/// Simplifies and merges the graph's requirements, and drops those that others imply.
[[nodiscard]] AcceptedSizes accepted_sizes(const Graph& graph);

/// Sizes close to `wanted` that break no requirement: a smaller and a larger choice, where Strata finds them.
/// Dims that `wanted` does not name stay open.
[[nodiscard]] std::vector<Sizes> nearest_sizes(const Graph& graph, const Sizes& wanted);

}  // namespace strata
