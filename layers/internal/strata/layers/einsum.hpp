#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// A label for each axis: its letter or, in an ellipsis, its place from the end of that, as -1, -2 and so on.
struct EinsumLabels {
  std::vector<Ints> operands;
  Ints output;
};

/// Nothing unless the layer is an `Einsum` whose ranks are known and fit its equation.
[[nodiscard]] std::optional<EinsumLabels> einsum_labels(const Layer& layer);

}  // namespace strata
