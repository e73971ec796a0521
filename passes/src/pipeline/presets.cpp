// The pipelines that have a name.

#include "strata/passes/fold.hpp"
#include "strata/passes/free_batch.hpp"
#include "strata/passes/fuse.hpp"
#include "strata/passes/layout.hpp"
#include "strata/passes/lower.hpp"
#include "strata/passes/quantize.hpp"
#include "strata/passes/simplify.hpp"
#include "transforms/support/passes.hpp"

namespace strata {

Graph simplify(const Graph& graph, PipelineOptions options) {
  options.simplify = true;
  return run(graph, options);
}

Graph fuse(const Graph& graph, PipelineOptions options) {
  options.fuse = true;
  return run(graph, options);
}

Graph with_layout(const Graph& graph, Layout layout, PipelineOptions options) {
  if (layout == Layout::unspecified)
    throw std::invalid_argument("the layout must be channels_first or channels_last");
  options.layout = layout;
  return run(graph, options);
}

Graph quantize(const Graph& graph, const QuantizeOptions& how, PipelineOptions options) {
  options.quantize = how;
  return run(graph, options);
}

Activations activations_named(std::string_view name) {
  if (name == "float") return Activations::floats;
  if (name == "dynamic") return Activations::dynamic;
  if (name == "static") return Activations::calibrated;
  throw std::invalid_argument(text("activations can be float, dynamic or static, not '{}'", printable(name)));
}

Graph for_calibration(const Graph& graph, const PipelineOptions& options) {
  const PipelineOptions first{.skip = options.skip,
                              .freeze_defaults = options.freeze_defaults,
                              .patterns = options.patterns,
                              .free_batch = options.free_batch};
  std::vector<Pass> passes = passes_for(first);
  passes.push_back(calibration_pass());
  return run(graph, passes, first);
}

Graph free_batch(const Graph& graph, const std::string& name) { return run(graph, {.free_batch = name}); }
Graph fold(const Graph& graph) { return run(graph, {.fold = true}); }
Graph lower(const Graph& graph) { return run(graph, {.lower = true}); }

Graph prepared_for(const Target& backend, const Graph& graph, PipelineOptions options) {
  options.backend = options.fuse || options.layout != Layout::unspecified ? &backend : nullptr;
  options.fold = true;
  return run(graph, options);
}

}  // namespace strata
