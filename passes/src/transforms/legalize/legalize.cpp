// The last pass: it repairs what other tools misread, and replaces the layers that the target lacks.

#include "strata/passes/legalize.hpp"

#include <algorithm>

#include "strata/layers/elementwise.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/legalize/adapters/adapters.hpp"
#include "transforms/legalize/search.hpp"
#include "transforms/legalize/signed_codes.hpp"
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

Graph searched(const Graph& graph, const Target& target, Context& context) {
  return context.rewrite_for(target, graph,
                             joined({rewriting::constant_rewrites(),
                                     decomposition::search_for_supported(target, context.options())}),
                             {.merge = false, .most_sweeps = 1});
}

Graph searched_and_tidied(const Graph& graph, const Target& target, Context& context) {
  if (layers_lacked(target, graph) == 0) return graph;
  const Graph legal = searched(graph, target, context);
  const PipelineOptions& options = context.options();
  Patterns tidying = options.fold ? joined({rewriting::constant_rewrites(), rewriting::no_op_rewrites(),
                                            rewriting::algebra_rewrites(), rewriting::move_rewrites(),
                                            rewriting::hoisting_rewrites()})
                                  : rewriting::simplifications();
  tidying = joined({tidying, adaptation::cast_cleanups(), repairs()});
  for (Pattern& pattern : tidying) pattern.demand = Demand::supported;
  return context.rewrite_for(target, legal, std::move(tidying));
}

/// Takes what `other` makes in place of `result`, unless the target lacks more of that. The log keeps only
/// the rewrites of the one that is taken; those of `result` start at `logged`.
void take_unless_worse(Graph& result, std::size_t logged, const Target& target, Context& context,
                       const std::function<Graph()>& other) {
  const auto end = std::ssize(context.log);
  Graph candidate = other();
  const auto begin = context.log.begin();
  if (layers_lacked(target, candidate) > layers_lacked(target, result)) {
    context.log.erase(begin + end, context.log.end());
    return;
  }
  context.log.erase(begin + static_cast<std::ptrdiff_t>(logged), begin + end);
  result = std::move(candidate);
}

Graph with_supported_layers(const Target& backend, const Graph& graph, Context& context) {
  using enum Lenient::With;
  const std::size_t logged = context.log.size();
  Graph result = graph;
  for (const Lenient::With leniency : {views_and_casts, casts, nothing})
    result = searched_and_tidied(result, Lenient{backend, leniency}, context);
  // Conversions that did not cancel may be worse than what they were to mend.
  if (layers_lacked(backend, result) > 0)
    take_unless_worse(result, logged, backend, context,
                      [&] { return searched_and_tidied(graph, backend, context); });
  // Tidying may have brought two layers together that the target cannot have as neighbours.
  return layers_lacked(backend, result) > 0 ? searched(result, backend, context) : result;
}

std::ptrdiff_t layers_in(Layout layout, const Graph& graph) {
  return std::ranges::count_if(graph.layers(), [&](const Layer* layer) {
    const Layout* own = layer->descriptor().traits().layout;
    return own && *own == layout;
  });
}

bool has_own_format(const PipelineOptions& options) {
  return options.target && options.target->has_own_format();
}

/// The graph on int8 codes, if the target has more of that. Where quantized layers were made that it lacks
/// for any sign, as much will do.
Graph with_fitting_codes(const Target& backend, const Graph& graph, Context& context) {
  if (!has_unsigned_codes(graph)) return graph;
  const std::size_t logged = context.log.size();
  Graph shifted = with_signed_codes(graph, context);
  if (context.options().fuse) shifted = epilogues_pass().run(shifted, context);
  if (layers_lacked(backend, shifted) <
      layers_lacked(backend, graph) + (has_own_format(context.options()) ? 1 : 0))
    return shifted;
  context.log.resize(logged);
  return graph;
}

Graph legalized_for(const Target& backend, const Graph& graph, Context& context) {
  if (layers_lacked(backend, graph) == 0) return graph;
  Graph result = with_supported_layers(backend, with_fitting_codes(backend, graph, context), context);
  // Layers are decomposed with their channels first, so their parts have to move back.
  const bool was_last =
      context.options().layout == Layout::channels_last ||
      (layers_in(Layout::channels_last, graph) > 0 && layers_in(Layout::channels_first, graph) == 0);
  if (was_last) {
    take_unless_worse(result, context.log.size(), backend, context,
                      [&] { return layout_pass(Layout::channels_last).run(result, context); });
  }
  if (!has_own_format(context.options())) return result;
  // A product that has become legal can take in the steps after it.
  return context.rewrite(result, fusion::epilogue_fusions(context.options().skip), {.most_sweeps = 1});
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
