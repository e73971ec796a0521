#include "strata/passes/cost.hpp"

#include "analysis/cost/amounts.hpp"
#include "strata/graph/kind_access.hpp"

namespace strata {

Dim macs(const Layer& layer) { return detail::KindAccess::macs(layer); }

Cost cost(const Graph& graph) {
  Cost found{.peak_activation_bytes = costs::peak_activation_bytes(graph)};
  costs::add_weights(graph, found.parameters, found.weight_bytes);
  for (const Layer* layer : graph.layers()) {
    if (const Dim part = macs(*layer); part.is_known()) {
      found.macs.value = found.macs.value + part;
    } else {
      found.macs.left_out.push_back(layer->location());
    }
  }
  return found;
}

}  // namespace strata
