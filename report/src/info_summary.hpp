#pragma once

#include <string>
#include <vector>

#include "layer_title.hpp"
#include "strata/passes/accepted_sizes.hpp"
#include "strata/passes/cost.hpp"

namespace strata {

/// What `info` reports, in either format.
struct InfoSummary {
  /// Formulas have no order, so layers are ranked with each input dim this large, or as near as it can be.
  static constexpr std::int64_t ranking_size = 256;
  static constexpr std::size_t most_ranked = 5;

  struct LayerCount {
    Operation operation;
    std::size_t count;
  };

  struct RankedLayer {
    const Layer* layer;
    Dim macs;
    /// Of all MACs, at the ranking size.
    double percent;
  };

  explicit InfoSummary(const Graph& graph);

  /// The named dims of the inputs.
  std::vector<Symbol> dims;
  AcceptedSizes accepted;
  /// With those in subgraphs; the most frequent first.
  std::vector<LayerCount> layers;
  Cost totals;
  std::vector<RankedLayer> costliest;
};

/// The value's type, with unknown for each size that the input dims do not decide. The names of those
/// sizes mean nothing outside the model.
[[nodiscard]] Type interface_type(const Value& value);

}  // namespace strata
