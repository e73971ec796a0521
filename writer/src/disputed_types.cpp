#include "disputed_types.hpp"

#include "strata/layers/opaque.hpp"
#include "strata/passes/legalize.hpp"

namespace strata::writer {

std::optional<Graph> without_disputed_types(const Graph& graph) {
  std::optional<Graph> copy;
  for (const Layer* layer : graph.layers()) {
    const Weakening weaken = dispute_of(*layer);
    if (!weaken) continue;
    if (!copy) copy = graph;
    const Layer* open = copy->layers()[layer->index()];
    const std::size_t* captures = layer->descriptor().traits().captures;
    copy->replace(open, Opaque{.captures = captures ? *captures : 0});
    for (const Value* output : open->outputs()) {
      if (output) copy->declare(output, weaken(output->type()));
    }
  }
  if (copy) copy->infer();
  return copy;
}

}  // namespace strata::writer
