#pragma once

#include "strata/graph/graph.hpp"

namespace strata::precision {

/// A value that is divided by its own length along some axes, or by more than that.
struct Normalizing {
  /// The result is no longer than this. Nothing if that depends on a dynamic size.
  std::optional<double> radius;
  bool includes_last_axis;
  /// The layers that work out the divisor, and the one that takes the mean off.
  std::vector<const Layer*> inside;
};

/// For the division or product that ends a decomposed norm. Unlike a fusion, it only has to bound the result,
/// so it takes any axes, any place of the epsilon, and layers that others read too.
[[nodiscard]] std::optional<Normalizing> normalizing_at(const Layer& root);

}  // namespace strata::precision
