#include <algorithm>

#include "rule_loop.hpp"
#include "strata/graph/graph.hpp"

namespace strata {
namespace {

void check_layouts(const Graph& graph, std::vector<Diagnostic>& faults) {
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) check_layouts(subgraph, faults);
    const Layout* expected = layer->descriptor().traits().layout;
    const Value* data = layer->input(0);
    const Layout found = data ? data->type().layout() : Layout::unspecified;
    if (!expected || found == Layout::unspecified || found == *expected) continue;
    faults.push_back({Severity::warning, Code::layout_mismatch, layer->location(),
                      text("{} is {}, but the layer reads it as {}", *data, found, *expected)});
  }
}

}  // namespace

bool detail::infer(Graph& graph, Premises premises) {
  ModelState model{graph, premises};
  RuleLoop loop{model, graph, RuleLoop::Scope::model, graph.layers().size()};
  for (const std::string& assumption : loop.graph().inherited_assumptions) model.assume(assumption);
  loop.run_all();
  model.conclude(loop.graph().findings);
  return graph.ok();
}

bool Graph::infer() { return detail::infer(*this, data_->premises); }

std::vector<Diagnostic> Graph::validate() {
  infer();
  std::vector<Diagnostic> faults;
  std::ranges::copy_if(diagnostics(), std::back_inserter(faults),
                       [](const Diagnostic& each) { return each.severity != Severity::note; });
  for (const Value* value : values()) {
    if (find(value->name()) == value) continue;
    faults.push_back({Severity::error, Code::duplicate_name,
                      value->producer() ? value->producer()->location() : Location{},
                      text("two values are named '{}'", value->name())});
  }
  check_layouts(*this, faults);
  return faults;
}

}  // namespace strata
