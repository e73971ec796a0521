// Layers whose way through the graph is known beforehand.

#include "strata/layers/control_flow.hpp"

#include "strata/layers/elementwise.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

Outcome passed_on(Rewriter& /*r*/, const Layer& root) { return root.input(0); }

/// The layers of the branch that an `If` always takes.
Outcome known_branch(Rewriter& r, const Layer& root) {
  const auto condition = only_integer(root.input(0));
  if (!condition) return no_match;
  const std::span captures = root.inputs().last(root.as<If>()->captures);
  return r.add_graph(root.subgraphs()[*condition != 0 ? 0 : 1], {captures.begin(), captures.end()});
}

/// The body of a `Loop` that runs exactly once.
Outcome single_iteration(Rewriter& r, const Layer& root) {
  if (!root.input(0) || only_integer(root.input(0)) != 1 ||
      (root.input(1) && only_integer(root.input(1)) != 1))
    return no_match;
  const Graph& body = root.subgraphs().front();
  Values inputs{root.inputs().begin(), root.inputs().end()};
  inputs.resize(std::max<std::size_t>(inputs.size(), 2));
  // A body may declare these two as scalars or as lists of one, and runtimes give it what it declares.
  for (const auto& [slot, number] : {std::pair{0U, 0}, std::pair{1U, 1}}) {
    const Type& type = body.inputs()[slot]->type();
    if (!is_single(type.shape())) return r.decline("the shape of {} is not known", *body.inputs()[slot]);
    inputs[slot] = r.view(r.scalar(number, type.dtype()), type.shape().to_dims());
  }
  const std::size_t carried = inputs.size() - 2 - root.as<Loop>()->captures;
  Values results = r.add_graph(body, inputs);
  results.erase(results.begin());
  for (const Value*& stacked : std::span{results}.subspan(carried))
    stacked = r.add(ExpandDims{}, {stacked, r.integers({0})});
  return results;
}

}  // namespace

Patterns control_flow_rewrites() {
  return {on<Identity>("no-ops", passed_on), on<If>("branches", known_branch),
          on<Loop>("branches", single_iteration)};
}

}  // namespace strata::rewriting
