#pragma once

#include "strata/graph/inference.hpp"

namespace strata::detail {

/// What the rules found in a subgraph. It speaks of no symbol that arose in there.
struct SubgraphResult {
  std::vector<Facts> outputs;
  std::vector<Diagnostic> diagnostics;
  std::vector<Requirement> requirements;
  /// Whether a run of the subgraph cannot succeed.
  bool fails = false;
  /// Whether `requirements` are all that it needs.
  bool checked = true;
};

/// The subgraphs of a layer, as its rule sees them.
class Subgraphs {
 public:
  explicit Subgraphs(Inference& in) : in_(in) {}

  [[nodiscard]] std::size_t size() const { return in_.layer_.subgraphs().size(); }
  [[nodiscard]] const Graph& operator[](std::size_t index) const;
  /// Runs a subgraph's rules on these inputs, followed by the layer's last `captures` inputs.
  [[nodiscard]] SubgraphResult infer(std::size_t index, std::vector<Facts> inputs, std::size_t captures);
  /// Takes over the findings in one. Its shape faults and requirements count except where `skipped` holds.
  void adopt(SubgraphResult result, const Condition& skipped);
  /// Whether there is budget left to run subgraphs repeatedly.
  [[nodiscard]] bool may_repeat() const;
  /// The same for running a body once for each iteration. That stops early, and leaves the rest to repeating.
  [[nodiscard]] bool may_unroll() const;

 private:
  Inference& in_;
};

}  // namespace strata::detail
