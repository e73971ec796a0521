#pragma once

#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// Tells which sizes must keep working at 0. A rewritten model may fail on an empty input, unless the user's
/// range for the dim starts at 0, or the model concatenates along it, as along a decoder's cache.
class EmptyAxes {
 public:
  explicit EmptyAxes(const Graph& model);

  /// Whether the size is 0 only for inputs on which the model may fail.
  [[nodiscard]] bool may_refuse_zero(const Dim& size) const;

 private:
  void read(const Graph& graph);

  detail::FlatSet<std::string> joined_;
};

}  // namespace strata::rewriting
