#pragma once

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// How far new constants may make a model grow: each by a little, and all together by a quarter of its
/// weights and less than a MiB.
class GrowthBudget {
 public:
  explicit GrowthBudget(const Graph& model);

  [[nodiscard]] bool permits(std::int64_t bytes) const { return bytes <= std::min(for_each_, left_); }
  /// What a rewrite frees is given back as a negative amount.
  void spend(std::int64_t bytes) { left_ -= bytes; }

 private:
  std::int64_t for_each_;
  std::int64_t left_;
};

}  // namespace strata::rewriting
