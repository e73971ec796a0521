#include "strata/passes/fold.hpp"

#include "rewriting/batch_blocks.hpp"
#include "rewriting/stacking.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata {

Graph fold(const Graph& graph) {
  return rewriting::rewrite(graph, [](rewriting::Plan& plan) {
    plan.drop_unused();
    for (const Layer* layer : plan.graph().layers()) {
      // A constant that is passed on keeps its data, so this comes first.
      if (layer->as<Identity>() && layer->output() && plan.bypass(*layer)) continue;
      if (plan.replace_by_contents(*layer) || !layer->output()) continue;
      auto step = recognize_stack(plan, *layer);
      if (!step) step = recognize_batch_blocks(plan, *layer);
      if (step) plan.replace(*layer, {*std::move(step)});
    }
  });
}

}  // namespace strata
