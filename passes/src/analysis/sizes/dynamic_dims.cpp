#include "strata/passes/dynamic_dims.hpp"

#include <algorithm>
#include <set>

namespace strata {
namespace {

void find_dynamic_dims(const Graph& graph, std::set<std::string>& seen, bool is_main,
                       std::vector<Diagnostic>& found) {
  const auto is_unranked = [](const Value* value) {
    return value && !value->type().innermost().shape().has_rank();
  };
  const auto check = [&](const Value* value, const Layer* layer) {
    if (!value) return;
    bool is_first = is_unranked(value) && !(layer && std::ranges::any_of(layer->inputs(), is_unranked));
    for (const Dim& dim : value->type().innermost().shape()) {
      is_first = is_first || !dim.is_known();
      for (const Symbol* symbol : dim.symbols()) is_first = seen.insert(symbol->name).second || is_first;
    }
    if (is_first)
      found.push_back({Severity::error, Code::dynamic_dim, layer ? layer->location() : Location{},
                       text("{} is not static", *value)});
  };
  for (const Value* input : is_main ? graph.inputs() : std::span<const Value* const>{}) check(input, nullptr);
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) find_dynamic_dims(subgraph, seen, false, found);
    for (const Value* output : layer->outputs()) check(output, layer);
  }
}

}  // namespace

std::vector<Diagnostic> dynamic_dims(const Graph& graph) {
  std::set<std::string> seen;
  std::vector<Diagnostic> found;
  find_dynamic_dims(graph, seen, true, found);
  return found;
}

}  // namespace strata
