#include "strata/graph/growing.hpp"

#include <algorithm>

#include "rule_loop.hpp"
#include "strata/graph/assembler.hpp"

namespace strata::detail {

struct GrowingGraph::State {
  State(std::shared_ptr<ModelState> shared, Graph& graph, RuleLoop::Scope scope, const Graph& original)
      : model(std::move(shared)), loop(*model, graph, scope, original.layers().size()) {}

  std::shared_ptr<ModelState> model;
  RuleLoop loop;
  /// The model's graph, which keeps the assumptions of its subgraphs too.
  GraphData* root = nullptr;
  std::size_t prepared_values = 0;
  std::size_t typed_layers = 0;
};

GrowingGraph::GrowingGraph(const Graph& original, Premises premises)
    : graph_(Assembler::empty_like(original)),
      state_(std::make_unique<State>(std::make_shared<ModelState>(original, premises), graph_,
                                     RuleLoop::Scope::model, original)) {
  state_->root = &state_->loop.graph();
  state_->model->uses_declared_shapes = premises == Premises::for_reports;
  for (const std::string& assumption : state_->root->inherited_assumptions) state_->model->assume(assumption);
}

GrowingGraph::GrowingGraph(GrowingGraph& outer, const Graph& original)
    : graph_(Assembler::empty_like(original)),
      state_(std::make_unique<State>(outer.state_->model, graph_, RuleLoop::Scope::subgraph, original)) {
  state_->root = outer.state_->root;
}

GrowingGraph::~GrowingGraph() = default;

bool GrowingGraph::infer_appended() {
  const std::size_t earlier = graph_.diagnostics().size();
  while (state_->prepared_values < graph_.values().size())
    state_->loop.prepare(graph_.values()[state_->prepared_values++]);
  while (state_->typed_layers < graph_.layers().size())
    state_->loop.run(*graph_.layers()[state_->typed_layers++]);
  return std::ranges::none_of(graph_.diagnostics().subspan(earlier),
                              [](const Diagnostic& each) { return each.severity == Severity::error; });
}

void GrowingGraph::give_type(const Value& output, const Type& type) {
  Assembler::declare_proven(graph_, &output, type);
  state_->loop.run(*output.producer());
}

void GrowingGraph::assume(std::string assumption) { state_->model->assume(std::move(assumption)); }

GrowingGraph::Mark GrowingGraph::mark() const {
  return {graph_.values().size(), graph_.layers().size(), graph_.diagnostics().size(),
          graph_.requirements().size(), !graph_.incomplete_from()};
}

void GrowingGraph::undo(const Mark& mark) {
  GraphData& data = state_->loop.graph();
  data.truncate(mark.layers, mark.values);
  data.diagnostics.resize(mark.diagnostics, {});
  state_->loop.forget_removed(mark.requirements, mark.is_complete);
  state_->prepared_values = std::min(state_->prepared_values, mark.values);
  state_->typed_layers = std::min(state_->typed_layers, mark.layers);
}

Graph GrowingGraph::finish() && {
  infer_appended();
  state_->loop.check_outputs();
  if (GraphData& data = state_->loop.graph(); &data == state_->root) {
    state_->model->conclude(data.findings);
    // The layers that made an assumption may be erased, while what was derived from it stays.
    data.inherited_assumptions = data.findings.assumptions;
  }
  return std::move(graph_);
}

}  // namespace strata::detail
