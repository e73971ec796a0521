#include "weakened_types.hpp"

#include <algorithm>

#include "strata/graph/premises.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/passes/legalize.hpp"

namespace strata::writer {
namespace {

Type dtype_alone(const Type& type) {
  if (type.kind() == TypeKind::unknown) return type;
  return type.is_tensor() ? Type{type.dtype(), {}} : type.with_element(dtype_alone(type.element()));
}

bool uses_declared_shape(const Layer& layer) {
  const auto has_one = [](const Value* output) {
    return output && output->uses_declared() && output->type().innermost().shape().has_rank();
  };
  return std::ranges::any_of(layer.outputs(), has_one) ||
         std::ranges::any_of(layer.subgraphs(), [](const Graph& subgraph) {
           return std::ranges::any_of(subgraph.layers(),
                                      [](const Layer* inner) { return uses_declared_shape(*inner); });
         });
}

/// A copy whose declared shapes cannot bring back what is taken out of it.
Graph undeclared_copy(const Graph& graph) {
  Graph copy = graph;
  for (const Value* value : copy.values()) {
    if (value->producer() && value->declared() && !value->is_declared_proven())
      copy.declare(value, dtype_alone(*value->declared()));
  }
  return copy;
}

/// Each layer that has a weakening becomes an unknown operator, of which only the weakened types are known.
std::optional<Graph> weakened(const Graph& graph, Weakening (*weakening_of)(const Layer&)) {
  std::optional<Graph> copy;
  for (const Layer* layer : graph.layers()) {
    const Weakening weaken = weakening_of(*layer);
    if (!weaken) continue;
    if (!copy)
      copy = detail::premises_of(graph) == detail::Premises::for_saving ? undeclared_copy(graph) : graph;
    const Layer* open = copy->layers()[layer->index()];
    const std::size_t* captures = layer->descriptor().traits().captures;
    copy->replace(open, Opaque{.captures = captures ? *captures : 0});
    for (std::size_t slot = 0; slot < layer->outputs().size(); ++slot) {
      if (layer->output(slot)) copy->declare(open->output(slot), weaken(layer->output(slot)->type()));
    }
  }
  if (copy) copy->infer();
  return copy;
}

}  // namespace

std::optional<Graph> without_declared_shapes(const Graph& graph) {
  return weakened(graph,
                  [](const Layer& layer) { return uses_declared_shape(layer) ? &dtype_alone : nullptr; });
}

std::optional<Graph> without_disputed_types(const Graph& graph) { return weakened(graph, dispute_of); }

}  // namespace strata::writer
