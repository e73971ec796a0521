#pragma once

#include <unordered_set>

#include "graph_data.hpp"
#include "made_up_symbols.hpp"

namespace strata::detail {

/// What the rule loops of a model and of its subgraphs have in common, for one run of the rules.
class ModelState {
 public:
  ModelState(const Graph& model, Premises premises) : symbols(model), premises_(premises) {}

  [[nodiscard]] Premises premises() const { return premises_; }

  void assume(std::string assumption);
  [[nodiscard]] bool assumes(const std::string& assumption) const { return assumed_.contains(assumption); }
  /// Notes that an error or a requirement of the layer rests on declared types.
  void blame_declared(const Layer& layer) { on_declared_.insert(to_string(layer.location())); }
  /// Hands both over to the model's graph, at the end.
  void conclude(Findings& findings) {
    findings.assumptions = std::move(assumptions_);
    findings.on_declared = std::move(on_declared_);
  }

  /// Nested loops multiply the runs of their bodies, so these have one budget for the whole model.
  void count_subgraph_steps(std::size_t steps) { subgraph_steps_ += steps; }
  [[nodiscard]] bool may_repeat() const { return subgraph_steps_ < most_subgraph_steps; }
  [[nodiscard]] bool may_unroll() const { return subgraph_steps_ < most_subgraph_steps / 10; }

  /// Whether a layer may keep contents that it has computed. Short lists, such as shapes, always may.
  /// Longer ones share `limits::contents_memory`.
  [[nodiscard]] bool may_keep(const Contents& contents);

  MadeUpSymbols symbols;
  /// False while a graph is rewritten, so that no declared size becomes a constant.
  bool uses_declared_shapes = true;

 private:
  static constexpr std::size_t most_subgraph_steps = 500'000;

  Premises premises_;
  Strings assumptions_;
  std::unordered_set<std::string> assumed_;
  std::unordered_set<std::string> on_declared_;
  std::size_t subgraph_steps_ = 0;
  std::size_t contents_bytes_ = 0;
};

}  // namespace strata::detail
