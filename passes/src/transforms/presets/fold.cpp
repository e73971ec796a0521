#include "strata/graph/premises.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/sequences.hpp"
#include "transforms/support/literals.hpp"
#include "transforms/support/passes.hpp"
#include "transforms/support/recognition.hpp"

namespace strata {

Graph typed_like(const Graph& original, Graph result) {
  const detail::Premises premises = detail::premises_of(original);
  if (premises != detail::premises_of(result)) detail::infer(result, premises);
  return result;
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
