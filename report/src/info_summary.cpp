#include "info_summary.hpp"

#include <algorithm>
#include <map>

#include "strata/passes/data_flow.hpp"

namespace strata {
namespace {

void count_layers(const Graph& graph, std::map<Operation, std::size_t>& counts) {
  for (const Layer* layer : graph.layers()) {
    ++counts[Operation::of(*layer)];
    for (const Graph& subgraph : layer->subgraphs()) count_layers(subgraph, counts);
  }
}

std::vector<InfoSummary::RankedLayer> rank_layers(const Graph& graph, std::span<const Symbol> dims) {
  Sizes sizes;
  for (const Symbol& dim : dims)
    sizes[dim.name] = std::clamp(InfoSummary::ranking_size, dim.bounds.low, dim.bounds.high);
  std::vector<InfoSummary::RankedLayer> ranked;
  double all = 0;
  for (const Layer* layer : graph.layers()) {
    const Dim formula = macs(*layer);
    const auto amount = static_cast<double>(formula.evaluate(sizes).value_or(0));
    if (amount <= 0) continue;
    ranked.push_back({layer, formula, amount});
    all += amount;
  }
  std::ranges::stable_sort(ranked, std::greater{}, &InfoSummary::RankedLayer::percent);
  ranked.resize(std::min(ranked.size(), InfoSummary::most_ranked));
  for (auto& each : ranked) each.percent = 100 * each.percent / all;
  return ranked;
}

}  // namespace

InfoSummary::InfoSummary(const Graph& graph)
    : dims(graph.symbols()), accepted(accepted_sizes(graph)), totals(cost(graph)) {
  std::erase_if(dims, [](const Symbol& symbol) { return symbol.cause != Cause::input; });
  costliest = rank_layers(graph, dims);
  std::map<Operation, std::size_t> counts;
  count_layers(graph, counts);
  for (const auto& [operation, count] : counts) layers.push_back({operation, count});
  std::ranges::stable_sort(layers, std::greater{}, &LayerCount::count);
}

Type interface_type(const Value& value) { return value.type().map_dims(if_decided_by_inputs); }

}  // namespace strata
