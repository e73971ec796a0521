#include "strata/passes/legalize.hpp"

#include <algorithm>

#include "strata/targets/opset.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace {

bool lacks_a_layer(const Target& target, const Graph& graph) {
  return std::ranges::any_of(graph.layers(), [&](const Layer* layer) {
    return !target.supports(*layer) || std::ranges::any_of(layer->subgraphs(), [&](const Graph& inner) {
      return lacks_a_layer(target, inner);
    });
  });
}

/// Only `simplify` makes a graph of ONNX's operators. Fused and folded layers stay until the graph is saved.
bool moves_to_an_opset(const PipelineOptions& options) {
  return options.opset && options.simplify && !options.fuse && !options.fold &&
         options.layout == Layout::unspecified;
}

Graph legalized(const Graph& graph, Context& context) {
  const PipelineOptions& options = context.options();
  const bool simplifies = options.simplify || options.fuse;
  const auto sweep = [&](const Graph& given, Patterns patterns, const Target* target) {
    if (simplifies) patterns = joined({rewriting::constant_rewrites(), patterns});
    return context.rewrite(
        given, joined({patterns, repairs()}),
        {.merge = simplifies, .preserve = !simplifies, .most_sweeps = 1, .target = target});
  };
  Patterns for_backend;
  if (context.backend())
    for_backend.push_back(decompositions(*context.backend()).demanding(Demand::supported));
  if (!moves_to_an_opset(options)) return sweep(graph, for_backend, nullptr);
  const OpsetTarget opset{graph, options.opset};
  return sweep(graph, joined({for_backend, {decompositions(opset)}}), &opset);
}

}  // namespace

Pass legalize_pass() { return {"legalize", legalized}; }

bool needs_legalizing(const Graph& graph, const Context& context) {
  if (!graph.ok()) return false;
  return needs_repair(graph) || (context.backend() && lacks_a_layer(*context.backend(), graph)) ||
         (moves_to_an_opset(context.options()) &&
          lacks_a_layer(OpsetTarget{graph, context.options().opset}, graph));
}

}  // namespace strata
