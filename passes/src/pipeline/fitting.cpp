// Running the pipeline for an engine: in the opset that suits it best.

#include <algorithm>
#include <set>

#include "strata/graph/assembler.hpp"
#include "strata/passes/pipeline.hpp"
#include "strata/targets/opset.hpp"

namespace strata {
namespace {

using Opset = std::optional<std::int64_t>;

/// The first with blocks, 4 bits, and an operator for the common norms and activations.
constexpr std::int64_t quantized_opset = 21;

struct Attempt {
  Graph result;
  std::vector<Obstacle> obstacles{};
  std::vector<Rewrite> log{};
};

Attempt attempt_in(Opset opset, const Graph& graph, PipelineOptions options) {
  const Engine engine = options.target->reading(graph, opset);
  std::vector<Rewrite> log;
  options.backend = &engine;
  options.opset = opset;
  options.simplify = true;
  options.log = options.log ? &log : nullptr;
  const bool has_own_format = engine.has_own_format();
  if (has_own_format) {
    options.fuse = true;
    options.layout = engine.limits().layout;
  }
  // Only ONNX has inputs with defaults.
  const bool freezes =
      has_own_format && !options.freeze_defaults && std::ranges::any_of(graph.inputs(), &Value::tensor);
  options.freeze_defaults = options.freeze_defaults || freezes;
  Graph result = run(graph, passes_for(options), options);
  if (freezes) detail::Assembler::assume(result, "each input that has a default keeps it");
  detail::GraphOrigin origin = detail::Assembler::origin(result);
  origin.is_for_engine = true;
  origin.target_ir_version = engine.limits().greatest_ir_version;
  detail::Assembler::set_origin(result, std::move(origin));
  std::vector<Obstacle> obstacles = engine.obstacles(result);
  return {std::move(result), std::move(obstacles), std::move(log)};
}

/// Those that the engine reads and Strata writes: from the preferred one down, and then up.
Ints opsets_for(const FileLimits& limits, std::int64_t own) {
  const std::int64_t least = std::max(limits.least_opset, least_written_opset);
  const std::int64_t greatest = std::min(limits.greatest_opset.value_or(newest_opset()), newest_opset());
  if (least > greatest) return {own};
  const std::int64_t first =
      std::clamp(limits.preferred_opset.value_or(limits.greatest_opset.value_or(own)), least, greatest);
  Ints opsets;
  for (std::int64_t opset = first; opset >= least; --opset) opsets.push_back(opset);
  for (std::int64_t opset = first + 1; opset <= greatest; ++opset) opsets.push_back(opset);
  return opsets;
}

/// It tries at most three: the preferred opset, the nearest in which the engine has what that left, and the
/// model's own, which alone can hold an operator that Strata does not know.
Attempt best_attempt(const Graph& graph, const PipelineOptions& options) {
  if (options.opset || options.target->has_own_format()) return attempt_in(options.opset, graph, options);
  std::int64_t own = opset_of(graph);
  Ints opsets = opsets_for(options.target->limits(), own);
  // In an earlier opset weights get fewer scales, which no fallback may bring about. None has 4 bits.
  const auto is_early = [](std::int64_t opset) { return opset < quantized_opset; };
  if (options.quantize && !std::ranges::all_of(opsets, is_early) &&
      (options.quantize->weights == DataType::int4 || !is_early(opsets.front())))
    std::erase_if(opsets, is_early);
  if (options.quantize) own = std::max(own, std::min(opsets.front(), quantized_opset));
  Attempt best = attempt_in(opsets.front(), graph, options);
  const auto has_the_rest = [&](std::int64_t opset) {
    const Engine engine = options.target->reading(best.result, opset);
    return std::ranges::all_of(
        best.obstacles, [&](const Obstacle& each) { return !each.layer || engine.supports(*each.layer); });
  };
  const auto other = std::ranges::find_if(opsets, has_the_rest);
  std::set<std::int64_t> tried{opsets.front()};
  for (const std::int64_t opset : {other == opsets.end() ? own : *other, own}) {
    const bool has_refused_layer = std::ranges::any_of(best.obstacles, &Obstacle::layer);
    if (!has_refused_layer || !tried.insert(opset).second) continue;
    Attempt next = attempt_in(opset, graph, options);
    if (next.obstacles.empty()) best = std::move(next);
  }
  return best;
}

/// What is wrong with the file, such as a dynamic size, is often why layers are left.
void drop_consequences(std::vector<Obstacle>& obstacles) {
  const auto layers = std::ranges::find_if(obstacles, &Obstacle::layer);
  if (layers != obstacles.begin()) obstacles.erase(layers, obstacles.end());
}

Fitness::Cause cause_of(const Obstacle& obstacle, bool is_removable) {
  return {obstacle.layer ? std::optional{obstacle.layer->location()} : std::nullopt, obstacle.reason,
          is_removable};
}

}  // namespace

Graph run(const Graph& graph, const PipelineOptions& options) {
  if (options.quantize && !options.target) {
    PipelineOptions raised = options;
    raised.simplify = true;
    if (!raised.opset) raised.opset = std::max(opset_of(graph), quantized_opset);
    return run(graph, passes_for(raised), raised);
  }
  if (!options.target || !graph.ok()) return run(graph, passes_for(options), options);
  if (options.backend) throw std::invalid_argument("there can be a backend or a target, but not both");
  Attempt best = best_attempt(graph, options);
  if (options.log) std::ranges::move(best.log, std::back_inserter(*options.log));
  if (best.obstacles.empty() || options.allow_unsupported) return std::move(best.result);
  drop_consequences(best.obstacles);
  throw Fault(Code::unknown_operator, "{} cannot run this model: {}", options.target->name(),
              join(summary_of(best.obstacles), "; "));
}

Fitness fitness(const Graph& model, const Engine& engine, PipelineOptions options) {
  const bool has_own_format = engine.has_own_format();
  const std::vector<Obstacle> obstacles = has_own_format ? std::vector<Obstacle>{} : engine.obstacles(model);
  if (obstacles.empty() && !has_own_format) return {};
  options.target = &engine;
  Attempt best = best_attempt(model, options);
  if (has_own_format) drop_consequences(best.obstacles);

  Fitness found;
  std::set<std::string> reasons_left;
  std::set<std::pair<std::string, std::string>> nodes_left;
  for (const Obstacle& left : best.obstacles) {
    found.remaining.push_back(cause_of(left, false));
    if (!left.layer) reasons_left.insert(left.reason);
    for (const Location& source : left.layer ? left.layer->sources() : std::vector<Location>{})
      nodes_left.emplace(left.layer->location().path, source.node);
  }
  for (const Obstacle& each : obstacles) {
    const bool stays = each.layer
                           ? nodes_left.contains({each.layer->location().path, each.layer->location().node})
                           : reasons_left.contains(each.reason);
    found.causes.push_back(cause_of(each, !stays));
  }
  // Such an engine reads no ONNX file as it is, so the question is whether one can be converted.
  if (has_own_format) found.causes = found.remaining;
  return found;
}

}  // namespace strata
