#include "strata/passes/pipeline.hpp"

#include <algorithm>
#include <set>

#include "rewriter/common_subexpressions.hpp"
#include "strata/graph/assembler.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/keeping.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace {

/// The name by which `skip` keeps the types of inner tensors out of the file.
constexpr std::string_view inner_types = "inner-types";

std::size_t layer_count(const Graph& graph) {
  std::size_t count = graph.layers().size();
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) count += layer_count(subgraph);
  }
  return count;
}

void check_skipped_names(const PipelineOptions& options) {
  for (const std::string& name : options.skip) {
    const Strings known = rewrite_names();
    if (std::ranges::count(known, name) + std::ranges::count(options.patterns, name, &Pattern::name) == 0)
      throw std::invalid_argument(
          text("no rewrite is called '{}'; there are {}", printable(name), join(known)));
  }
}

Graph with_own_patterns(const Graph& graph, Context& context) {
  return context.rewrite(graph, context.options().patterns, {.merge = false});
}

Graph run_pass(const Pass& pass, const Graph& graph, Context& context) {
  const auto& on_pass = context.options().on_pass;
  if (!on_pass) return pass.run(graph, context);
  context.record = {pass.name, layer_count(graph)};
  const auto start = std::chrono::steady_clock::now();
  Graph result = pass.run(graph, context);
  context.record.time = std::chrono::steady_clock::now() - start;
  context.record.layers_after = layer_count(result);
  on_pass(context.record);
  return result;
}

/// What was made, and then, once each, what no later pass made after all.
void append_log(std::vector<Rewrite> passes, std::vector<Rewrite>& log) {
  std::ranges::stable_partition(passes, [](const Rewrite& each) { return each.reason.empty(); });
  std::set<std::tuple<std::string, std::string, std::string>> told;
  for (Rewrite& each : passes) {
    const bool is_new = told.emplace(each.pattern, each.location.path, each.location.node).second;
    if (is_new || each.reason.empty()) log.push_back(std::move(each));
  }
}

}  // namespace

std::string to_string(const PassRecord& record) {
  const auto tenths = static_cast<std::int64_t>(record.time.count() * 10'000);
  return text("{}: {} -> {} layers in {}.{} ms{}", record.name, record.layers_before, record.layers_after,
              tenths / 10, tenths % 10, std::string_view{record.is_settled ? "" : "; it did not settle"});
}

std::vector<Pass> passes_for(const PipelineOptions& options) {
  std::vector<Pass> passes;
  if (options.freeze_defaults) passes.push_back(freeze_defaults_pass());
  if (options.free_batch) passes.push_back(free_batch_pass(*options.free_batch));
  // The interface takes its scales from static quantization, and layers are fused around those.
  const bool is_static = options.quantize && options.quantize->activations == Activations::calibrated;
  if (is_static) passes.insert(passes.end(), {calibration_pass(), quantize_pass(options)});
  if (!options.io_dtypes.empty() || options.io_layout != Layout::unspecified)
    passes.push_back(interface_pass());
  if (options.simplify || options.fuse || options.target || options.quantize)
    passes.push_back(options.fuse ? fuse_pass() : simplify_pass());
  else if (!options.patterns.empty())
    passes.push_back({"rewrite", with_own_patterns});
  if (options.quantize && !is_static) passes.push_back(quantize_pass(options));
  if (options.dtype) passes.push_back(precision_pass());
  if (options.layout != Layout::unspecified) passes.push_back(layout_pass(options.layout));
  if (options.fuse) passes.push_back(epilogues_pass());
  if (options.fold) passes.push_back(fold_pass());
  if (options.lower) passes.push_back(lower_pass());
  return passes;
}

Graph run(const Graph& graph, std::span<const Pass> passes, const PipelineOptions& options) {
  check_skipped_names(options);
  if (options.ranges) options.ranges->check(graph);
  if (passes.empty()) return graph;
  Context context{options};
  Graph result = run_pass(passes.front(), graph, context);
  for (const Pass& pass : passes.subspan(1)) result = run_pass(pass, result, context);
  if (needs_legalizing(result, context)) {
    result = run_pass(legalize_pass(), result, context);
  } else if (options.on_pass) {
    options.on_pass({"legalize", context.record.layers_after, context.record.layers_after});
  }
  if (only_stores_halves(options)) result = run_pass(half_weights_pass(), result, context);
  // A glob may name a layer as it was, or as the passes have made it.
  if (const Strings idle = unmatched_globs(result, unmatched_globs(graph, options.keep)); !idle.empty())
    throw std::invalid_argument(text("no layer to keep matches '{}'", printable(idle.front())));
  if (options.simplify || options.fuse || options.quantize) {
    detail::GraphOrigin origin = detail::Assembler::origin(result);
    // A quantized model is made for speed, and with these ONNX Runtime fuses sums and norms into a slower
    // kernel.
    origin.has_inner_types = !options.quantize && std::ranges::count(options.skip, inner_types) == 0;
    detail::Assembler::set_origin(result, std::move(origin));
  }
  if (options.log) append_log(std::move(context.log), *options.log);
  return result;
}

Strings rewrite_names() {
  Strings names{std::string{rewriting::equal_layers}, std::string{inner_types}};
  for (const Pattern& pattern :
       joined({rewriting::simplifications(), fusion::formula_fusions(), fusion::epilogue_fusions()})) {
    if (std::ranges::count(names, pattern.name) == 0) names.push_back(pattern.name);
  }
  return names;
}

}  // namespace strata
