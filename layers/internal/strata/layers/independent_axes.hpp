#pragma once

#include <optional>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// An axis along which a layer treats each position alike and by itself. If that axis is made longer in all
/// the operands that have it, the layer computes the added positions just as it does the others.
struct IndependentAxis {
  /// The axis in each input. An input without one is read whole at every position. Where the layer
  /// broadcasts, -1 is the axis that an input would have in front of its first, and so on.
  std::vector<std::optional<std::int64_t>> inputs;
  /// The axis in each output.
  std::vector<std::size_t> outputs;
  /// Whether an input may have size 1 there, or lack the axis, and then serves every position.
  bool broadcasts = false;
};

/// Those that Strata can prove, from a kind's traits where they tell. The ranks of the layer's tensors must
/// be known.
[[nodiscard]] std::vector<IndependentAxis> independent_axes(const Layer& layer);

}  // namespace strata
