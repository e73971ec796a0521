#pragma once

#include <unordered_map>

#include "strata/graph/graph.hpp"

namespace strata::report {

/// Either may be null. Of two that are as severe, the first.
inline const Diagnostic* worse(const Diagnostic* a, const Diagnostic* b) {
  return !a || (b && b->severity > a->severity) ? b : a;
}

/// A graph's diagnostics, by layer.
class Faults {
 public:
  explicit Faults(const Graph& graph) {
    for (const Diagnostic& diagnostic : graph.diagnostics()) {
      const Diagnostic*& worst = worst_at_[to_string(diagnostic.location)];
      worst = worse(worst, &diagnostic);
    }
  }

  /// Of the diagnostics of the layer and of its subgraphs; null if there are none.
  [[nodiscard]] const Diagnostic* worst_in(const Layer& layer) const {
    if (worst_at_.empty()) return nullptr;
    const auto own = worst_at_.find(to_string(layer.location()));
    const Diagnostic* worst = own == worst_at_.end() ? nullptr : own->second;
    for (const Graph& subgraph : layer.subgraphs()) {
      for (const Layer* inner : subgraph.layers()) worst = worse(worst, worst_in(*inner));
    }
    return worst;
  }

 private:
  std::unordered_map<std::string, const Diagnostic*> worst_at_;
};

}  // namespace strata::report
