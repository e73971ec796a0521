#pragma once

#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// An amount for a whole graph: a number, or a formula in the input dims.
struct Total {
  /// Unknown if the formula is too large or the number overflows.
  Dim value = 0;
  /// The layers that `value` lacks, as their part depends on data or is not known.
  std::vector<Location> left_out{};

  [[nodiscard]] bool is_complete() const { return value.is_known() && left_out.empty(); }
};

/// What it takes to store a model and to run it once. docs/cli.md says how each is counted.
struct Cost {
  /// The elements of the weights.
  Total parameters;
  /// The size of every constant, as stored.
  Total weight_bytes;
  /// Multiply-accumulates of convolutions, matrix products, attention and recurrent layers.
  Total macs;
  /// The most memory that inputs and computed values take at once, if the layers run in order.
  Total peak_activation_bytes;
};

[[nodiscard]] Cost cost(const Graph& graph);

/// The multiply-accumulates of a layer and its subgraphs; unknown unless the input dims decide them.
[[nodiscard]] Dim macs(const Layer& layer);

}  // namespace strata
