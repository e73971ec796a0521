#include "strata/graph/premises.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/sequences.hpp"
#include "transforms/support/literals.hpp"
#include "transforms/support/passes.hpp"
#include "transforms/support/recognition.hpp"

namespace strata {
namespace {

void list_formulas(const Graph& graph, Strings& formulas) {
  for (const Value* value : graph.values()) {
    if (value->role() == Role::formula) formulas.push_back(join(known_integers(value).value_or(Dims{})));
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) list_formulas(subgraph, formulas);
  }
}

}  // namespace

Graph typed_like(const Graph& original, Graph result) {
  if (detail::premises_of(original) == detail::premises_of(result)) return result;
  Graph retyped = result;
  detail::infer(retyped, detail::premises_of(original));
  // A formula such as `min(past, 1)` would become a number for good, and a saved model would have that.
  Strings before;
  Strings after;
  list_formulas(result, before);
  list_formulas(retyped, after);
  return before == after ? std::move(retyped) : std::move(result);
}

Pass fold_pass() {
  using namespace rewriting;
  const Patterns patterns{
      // A constant that is passed on keeps its data, so this comes first.
      on<Identity>("identity", [](Rewriter&, const Layer& root) { return root.input(0); }),
      on_any("known-elements", known_elements),
      on<Concat>("stack", stack_of_expanded),
      on<ConcatFromSequence>("known-items", join_of_known_items),
      on_any("batch-blocks", batch_blocks),
  };
  return {"fold", [patterns](const Graph& graph, Context& context) {
            return typed_like(graph, context.rewrite(graph, patterns, {.merge = false, .most_sweeps = 1}));
          }};
}

}  // namespace strata
