#pragma once

#include "analysis/sizes/size_set.hpp"
#include "strata/graph/graph.hpp"

namespace strata::sizes {

/// All that is required of one dim alone.
struct Solved {
  Dim dim;
  /// The sizes in its range that meet every one of `needs`.
  SizeSet sizes;
  /// Each refuses some size that those before it allow.
  std::vector<Requirement> needs{};
};

/// The shortest requirements found that allow exactly these sizes: bounds, a remainder, exceptions.
[[nodiscard]] std::vector<Requirement> in_words(const Solved& solved, Budget& budget);

}  // namespace strata::sizes
