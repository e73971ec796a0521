#pragma once

#include <string>
#include <vector>

#include "strata/passes/backend.hpp"

namespace strata {

/// A graph, split between a backend and whatever runs the rest. It points into the graph.
struct Partition {
  struct Part {
    bool supported = false;
    /// In the graph's order.
    std::vector<const Layer*> layers{};
    /// What it reads of the graph's inputs and of earlier parts. Constants and formulas are not listed.
    Values inputs{};
    /// What it makes for later parts and for the graph's outputs.
    Values outputs{};
  };

  struct Refusal {
    const Layer* layer;
    std::string reason;
  };

  /// Each reads only from those before it. Supported parts and others take turns.
  std::vector<Part> parts;
  /// The values that one part makes and another reads.
  Values crossing;
  /// Every layer that is not supported, those in subgraphs too.
  std::vector<Refusal> unsupported;
};

/// Puts the supported layers in the fewest parts that have no cycle between them. A layer with subgraphs is
/// supported only if every layer in them is. Throws `std::invalid_argument` unless each layer comes after
/// those that it reads from, as it does after `infer()`.
[[nodiscard]] Partition partition(const Graph& graph, const Backend& backend);

}  // namespace strata
