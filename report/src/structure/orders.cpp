#include "structure/orders.hpp"

namespace strata::report {

std::vector<const Layer*> in_order_of_need(const Graph& graph) {
  std::vector<const Layer*> order;
  std::vector<bool> is_seen(graph.layers().size());
  // Each open layer, with the slot that it goes on from.
  std::vector<std::pair<const Layer*, std::size_t>> open;
  const auto enter = [&](const Layer* layer) {
    if (!layer || is_seen[layer->index()]) return;
    is_seen[layer->index()] = true;
    open.emplace_back(layer, 0);
  };
  const auto add_with_needs = [&](const Layer* last) {
    for (enter(last); !open.empty();) {
      const Layer* layer = open.back().first;
      const std::size_t slot = open.back().second++;
      if (slot == layer->inputs().size()) {
        order.push_back(layer);
        open.pop_back();
      } else if (layer->input(slot)) {
        enter(layer->input(slot)->producer());
      }
    }
  };
  for (const Value* output : graph.outputs()) add_with_needs(output->producer());
  for (const Layer* layer : graph.layers()) add_with_needs(layer);
  return order;
}

}  // namespace strata::report
