#include "strata/graph/retyping.hpp"

#include <algorithm>

#include "rule_loop.hpp"

namespace strata::detail {

struct Retyping::State {
  explicit State(Graph& graph)
      : model(graph, Premises::for_reports),
        loop(model, graph, RuleLoop::Scope::model, graph.layers().size()) {}

  ModelState model;
  RuleLoop loop;
};

Retyping::Retyping(Graph& graph) : state_(std::make_unique<State>(graph)) {
  state_->loop.run_all();
  state_->loop.shares_symbols = false;
}

Retyping::~Retyping() = default;

void Retyping::prepare(const Value& value) { state_->loop.prepare(&value); }

std::optional<Diagnostic> Retyping::run(const Layer& layer) {
  std::vector<Diagnostic>& found = state_->loop.graph().diagnostics;
  found.resize(state_->loop.graph().lasting_diagnostics, {});
  state_->loop.run(layer);
  const auto error = std::ranges::find(found, Severity::error, &Diagnostic::severity);
  return error == found.end() ? std::nullopt : std::optional{*error};
}

}  // namespace strata::detail
