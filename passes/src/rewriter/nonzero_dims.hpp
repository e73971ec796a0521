#pragma once

#include "strata/graph/dim_hash.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// The input dims at whose 0 the original fails anyway, because a `Reshape` has them beside a -1.
class NonzeroDims {
 public:
  /// The layer must be one that every run executes.
  void learn_from(const Layer& layer);
  [[nodiscard]] bool may_be_zero(const Dim& size);

 private:
  detail::FlatSet<std::string> names_;
  detail::FlatMap<Dim, bool> answers_;
};

}  // namespace strata::rewriting
