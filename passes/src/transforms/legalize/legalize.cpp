// The last pass: it repairs what other tools misread, and replaces the layers that the target lacks.

#include "strata/passes/legalize.hpp"

#include <algorithm>

#include "strata/layers/elementwise.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/legalize/adapters/adapters.hpp"
#include "transforms/legalize/search.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace {

std::size_t layers_lacked(const Target& target, const Graph& graph) {
  std::size_t count = 0;
  for (const Layer* layer : graph.layers()) {
    count += target.supports(*layer) ? 0 : 1;
    for (const Graph& subgraph : layer->subgraphs()) count += layers_lacked(target, subgraph);
  }
  return count;
}

/// A target that takes any view or cast, for the time being. Where two neighbours both work on a lower rank
/// or a narrower dtype, the conversions between them cancel, and the target never sees those.
class Lenient final : public Target {
 public:
  enum class With : std::uint8_t { views_and_casts, casts, nothing };

  Lenient(const Target& target, With with) : Target(target.name()), target_(target), with_(with) {}

  [[nodiscard]] Support supports(const Layer& layer) const override {
    const bool is_excused =
        layer.as<Cast>() ? with_ != With::nothing
                         : with_ == With::views_and_casts && layer.descriptor().traits().use == DataUse::view;
    return is_excused ? Support::yes() : target_.supports(layer);
  }

 private:
  const Target& target_;
  With with_;
};

/// One search, and then what tidies up after it.
Graph searched(const Graph& graph, const Target& target, Context& context) {
  if (layers_lacked(target, graph) == 0) return graph;
  const Graph legal = context.rewrite_for(
      target, graph, joined({rewriting::constant_rewrites(), decomposition::search_for_supported(target)}),
      {.merge = false, .most_sweeps = 1});
  const PipelineOptions& options = context.options();
  Patterns tidying = options.fold ? joined({rewriting::constant_rewrites(), rewriting::no_op_rewrites(),
                                            rewriting::algebra_rewrites(), rewriting::move_rewrites(),
                                            rewriting::hoisting_rewrites()})
                                  : rewriting::simplifications();
  tidying = joined({tidying, adaptation::cast_cleanups(), repairs()});
  for (Pattern& pattern : tidying) pattern.demand = Demand::supported;
  return context.rewrite_for(target, legal, std::move(tidying));
}

Graph legalized_for(const Target& backend, const Graph& graph, Context& context) {
  using enum Lenient::With;
  const std::size_t logged = context.log.size();
  Graph converted = graph;
  for (const Lenient::With leniency : {views_and_casts, casts, nothing})
    converted = searched(converted, Lenient{backend, leniency}, context);
  const std::size_t left = layers_lacked(backend, converted);
  if (left == 0) return converted;

  // Conversions that did not cancel may be worse than what they were to mend.
  const auto lenient_end = std::ssize(context.log);
  Graph plain = searched(graph, backend, context);
  const bool is_better = layers_lacked(backend, plain) <= left;
  const auto begin = context.log.begin();
  is_better ? context.log.erase(begin + static_cast<std::ptrdiff_t>(logged), begin + lenient_end)
            : context.log.erase(begin + lenient_end, context.log.end());
  return is_better ? plain : converted;
}

/// Only `simplify` makes a graph of ONNX's operators. Fused and folded layers stay until the graph is saved.
/// An engine that reads files answers for its opset itself.
bool moves_to_an_opset(const PipelineOptions& options) {
  return options.opset && options.simplify && !options.fuse && !options.fold &&
         options.layout == Layout::unspecified && !(options.target && options.target->reads_files());
}

Graph legalized(const Graph& graph, Context& context) {
  const PipelineOptions& options = context.options();
  const bool simplifies = options.simplify || options.fuse;
  const OpsetTarget opset{graph, options.opset};
  Patterns patterns = joined({simplifies ? rewriting::constant_rewrites() : Patterns{}, repairs()});
  RewriteOptions how{.merge = simplifies, .preserve = !simplifies, .most_sweeps = 1};
  if (moves_to_an_opset(options)) {
    patterns.push_back(decompositions(opset));
    how.target = &opset;
  }
  const Graph repaired =
      how.target || needs_repair(graph) ? context.rewrite(graph, std::move(patterns), how) : graph;
  return context.backend() ? legalized_for(*context.backend(), repaired, context) : repaired;
}

}  // namespace

Pass legalize_pass() { return {"legalize", legalized}; }

bool needs_legalizing(const Graph& graph, const Context& context) {
  if (!graph.ok()) return false;
  return needs_repair(graph) || (context.backend() && layers_lacked(*context.backend(), graph) > 0) ||
         (moves_to_an_opset(context.options()) &&
          layers_lacked(OpsetTarget{graph, context.options().opset}, graph) > 0);
}

}  // namespace strata
