#pragma once

#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// Names for new values, which no scope of a model has and which are each given once.
class Names {
 public:
  /// The model must outlive it.
  explicit Names(const Graph& model) : unread_(&model) {}

  /// `base:label`, with a number after it if that is taken.
  [[nodiscard]] std::string make(std::string_view base, std::string_view label);

 private:
  void read(const Graph& graph);

  const Graph* unread_;
  /// Only names with a colon can be in the way. Each has the number that was last put after it.
  detail::FlatMap<std::string, std::size_t> taken_;
};

}  // namespace strata::rewriting
