#pragma once

#include "strata/graph/graph.hpp"

namespace strata::detail {

/// Copies layers and values from one graph to another, and remembers which copy stands for which value.
class Copier {
 public:
  Copier(const Graph& source, Graph& target) : target_(target), copies_(source.values().size()) {}

  /// What stands for a value of the source so far, or null.
  [[nodiscard]] const Value* find(const Value& original) const { return copies_[original.index()]; }
  /// Makes a value of the target stand for one of the source from now on.
  void substitute(const Value& original, const Value* copy) { copies_[original.index()] = copy; }

  /// What stands for the value; it is copied if nothing does yet. Null stays null.
  /// The copy of a computed value is undefined until its layer is copied.
  const Value* copy(const Value* original);
  Values copy(std::span<const Value* const> originals);
  /// A copy of the layer and its subgraphs, between the copies of its values.
  const Layer* copy(const Layer& original);

 private:
  Graph& target_;
  /// By the index of the original.
  Values copies_;
};

}  // namespace strata::detail
