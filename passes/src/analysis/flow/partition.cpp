#include "strata/passes/partition.hpp"

#include <algorithm>

namespace strata {
namespace {

/// Returns whether the layer is supported.
bool check(const Layer& layer, const Backend& backend, std::vector<Partition::Refusal>& refusals) {
  const std::size_t first = refusals.size();
  for (const Graph& subgraph : layer.subgraphs()) {
    for (const Layer* inner : subgraph.layers()) check(*inner, backend, refusals);
  }
  Support support = backend.supports(layer);
  if (support && refusals.size() > first)
    support = Support::no("{} in its subgraph is not supported", refusals[first].layer->location());
  if (!support) refusals.push_back({&layer, std::move(support.reason)});
  return support.supported;
}

/// Odd stages are supported, and each layer goes to the earliest stage that its inputs allow. A layer in
/// stage n then ends a path through every stage from 1 to n, so no two supported stages can be one.
std::size_t earliest_stage(const Layer& layer, bool supported, const std::vector<std::size_t>& stages) {
  std::size_t stage = 0;
  for (const Value* input : layer.inputs()) {
    const Layer* producer = input ? input->producer() : nullptr;
    if (!producer) continue;
    if (producer->index() >= layer.index())
      throw std::invalid_argument(text("{} comes before a layer that it reads from", layer.location()));
    stage = std::max(stage, stages[producer->index()]);
  }
  return (stage % 2 == 1) == supported ? stage : stage + 1;
}

void list_borders(const Graph& graph, const std::vector<std::size_t>& stages, Partition& result) {
  std::vector<bool> is_output(graph.values().size());
  for (const Value* output : graph.outputs()) is_output[output->index()] = true;
  for (const Value* value : graph.values()) {
    const Layer* producer = value->producer();
    if (!producer && value->role() != Role::input) continue;
    bool crosses = false;
    for (const Layer* reader : value->consumers()) {
      if (producer && stages[producer->index()] == stages[reader->index()]) continue;
      Values& inputs = result.parts[stages[reader->index()]].inputs;
      if (inputs.empty() || inputs.back() != value) inputs.push_back(value);
      crosses = producer != nullptr;
    }
    if (crosses) result.crossing.push_back(value);
    if (crosses || (producer && is_output[value->index()]))
      result.parts[stages[producer->index()]].outputs.push_back(value);
  }
}

}  // namespace

Partition partition(const Graph& graph, const Backend& backend) {
  Partition result;
  std::vector<std::size_t> stages;
  for (const Layer* layer : graph.layers()) {
    const bool supported = check(*layer, backend, result.unsupported);
    const std::size_t stage = earliest_stage(*layer, supported, stages);
    stages.push_back(stage);
    result.parts.resize(std::max(result.parts.size(), stage + 1));
    result.parts[stage].supported = supported;
    result.parts[stage].layers.push_back(layer);
  }
  list_borders(graph, stages, result);
  std::erase_if(result.parts, [](const Partition::Part& part) { return part.layers.empty(); });
  return result;
}

}  // namespace strata
