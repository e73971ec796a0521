#include "strata/passes/data_flow.hpp"

#include <algorithm>

namespace strata {
namespace {

std::vector<bool> without_data(const Graph& graph, bool with_sizes) {
  std::vector<bool> found(graph.values().size());
  for (const Value* value : graph.values())
    found[value->index()] = value->tensor() || (with_sizes && value->role() == Role::formula);
  const auto is_found = [&](const Value* input) { return !input || found[input->index()]; };
  for (const Layer* layer : graph.layers()) {
    if (!is_pure(*layer)) continue;
    const bool reads_sizes = layer->descriptor().traits().use == DataUse::shape_only;
    if (!(with_sizes && reads_sizes) && !std::ranges::all_of(layer->inputs(), is_found)) continue;
    for (const Value* output : layer->outputs()) {
      if (output) found[output->index()] = true;
    }
  }
  return found;
}

}  // namespace

Dim if_decided_by_inputs(const Dim& dim) { return dim.follows_from_inputs() ? dim : Dim{}; }

std::vector<bool> from_constants(const Graph& graph) { return without_data(graph, false); }
std::vector<bool> from_constants_and_sizes(const Graph& graph) { return without_data(graph, true); }

std::vector<std::size_t> last_uses(const Graph& graph) {
  std::vector<std::size_t> last(graph.values().size(), 0);
  for (const Layer* layer : graph.layers()) {
    for (const auto slots : {layer->inputs(), layer->outputs()}) {
      for (const Value* value : slots) {
        if (value) last[value->index()] = layer->index();
      }
    }
  }
  for (const Value* output : graph.outputs()) last[output->index()] = graph.layers().size();
  return last;
}

bool makes_any(const Layer& layer, const std::vector<bool>& values) {
  return std::ranges::any_of(layer.outputs(),
                             [&](const Value* output) { return output && values[output->index()]; });
}

}  // namespace strata
