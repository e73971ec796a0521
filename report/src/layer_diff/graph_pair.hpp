#pragma once

#include "layer_diff/side.hpp"

namespace strata::report {

/// Two things that correspond, by their places in two lists. One may be missing.
using Places = std::pair<std::optional<std::size_t>, std::optional<std::size_t>>;

/// Two graphs, and which of their inputs and outputs correspond. An input with a default counts as a weight.
struct GraphPair {
  [[nodiscard]] static GraphPair of_models(const Graph& before, const Graph& after);
  /// The keys of captured inputs are left to the caller.
  [[nodiscard]] static GraphPair of_subgraphs(const Layer& before, const Layer& after, std::size_t index);

  std::array<const Graph*, 2> graphs;
  std::vector<Places> inputs;
  std::vector<Places> outputs;
  std::array<Ends, 2> ends{};
};

}  // namespace strata::report
