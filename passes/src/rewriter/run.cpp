// The driver's outer loop: sweeps, until the graph settles.

#include "rewriter/run.hpp"

#include <algorithm>
#include <cstdlib>

#include "rewriter/sweep.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/training.hpp"
#include "strata/targets/opset.hpp"

namespace strata {
namespace rewriting {
namespace {

bool is_in_order(const Graph& graph) {
  return std::ranges::all_of(graph.layers(), [](const Layer* layer) {
    return std::ranges::all_of(layer->subgraphs(), is_in_order) &&
           std::ranges::all_of(layer->inputs(), [&](const Value* input) {
             return !input || !input->producer() || input->producer()->index() < layer->index();
           });
  });
}

/// A gradient refers to values by their names, so no edge shows what it needs.
bool has_gradient(const Graph& graph) {
  return std::ranges::any_of(graph.layers(), [](const Layer* layer) {
    return layer->as<Gradient>() || std::ranges::any_of(layer->subgraphs(), has_gradient);
  });
}

Graph inferred_copy(const Graph& graph) {
  Graph copy{graph};
  copy.infer();
  return copy;
}

/// Such a layer, and its number of inputs.
std::pair<Descriptor, std::size_t> example_of(SizeOperator wanted) {
  switch (wanted) {
    case SizeOperator::shape_range: return {ShapeOf{.start = 1}, 1};
    case SizeOperator::integer_extrema: return {Variadic{VariadicOp::min}, 2};
    case SizeOperator::mod: return {Binary{BinaryOp::mod}, 2};
    case SizeOperator::flatten: return {Flatten{}, 1};
    default: return {Reshape{.allow_zero = true}, 2};
  }
}

/// Asks about a layer on short lists of int64s.
bool has_operator(const Target& target, SizeOperator wanted) {
  const auto [descriptor, inputs] = example_of(wanted);
  Graph trial;
  const Value* list = trial.add_constant("list", Tensor::list(Ints{1}));
  const Value* result = trial.add(descriptor, Values(inputs, list), "result");
  return trial.infer() && target.supports(*result->producer());
}

Graph sweep_until_settled(const Graph& graph, const Patterns& patterns, const RewriteOptions& options,
                          Translation* translation) {
  if (!options.preserve && has_gradient(graph)) return inferred_copy(graph);
  Run run{graph, patterns, options};
  run.translation = translation;
  const std::size_t most_sweeps = translation ? 1 : options.most_sweeps;
  std::optional<Sweep::Result> last;
  for (std::size_t count = 0; !last || (last->has_rewrites && count < most_sweeps); ++count) {
    run.declined.clear();
    last = Sweep{run, last ? last->graph : graph}.run();
    if (!last) return inferred_copy(graph);
  }
  if (options.is_settled && last->has_rewrites && most_sweeps > 1) *options.is_settled = false;
  if (options.log) {
    std::ranges::move(run.made, std::back_inserter(*options.log));
    std::ranges::move(run.declined, std::back_inserter(*options.log));
  }

  Graph& result = last->graph;
  const bool ignored_declarations = std::ranges::any_of(graph.values(), &Value::uses_declared);
  if (last->has_rewrites || last->has_erasures || ignored_declarations ||
      std::ranges::any_of(graph.inputs(), &Value::tensor))
    result.infer();
  detail::GraphOrigin origin = detail::Assembler::origin(result);
  if (options.opset) origin.target_opset = options.opset;
  origin.is_for_engine = false;
  detail::Assembler::set_origin(result, std::move(origin));
  return std::move(result);
}

}  // namespace

Run::Run(const Graph& graph, const Patterns& patterns, const RewriteOptions& given)
    : model(graph), options(given), names(model) {
  for (const Pattern& pattern : patterns) {
    for (const std::string_view kind : pattern.kinds) {
      by_kind_.insert(kind, for_any_kind_);
      by_kind_[kind].push_back(&pattern);
    }
    if (!pattern.kinds.empty()) continue;
    for_any_kind_.push_back(&pattern);
    for (const auto& entry : by_kind_) by_kind_.find(entry.first)->push_back(&pattern);
  }
}

const Target& Run::target() {
  if (!options.target && !opset_) opset_ = std::make_unique<OpsetTarget>(model, options.opset);
  return options.target ? *options.target : *opset_;
}

bool Run::has(SizeOperator wanted) {
  if (const auto known = size_operators_.find(wanted); known != size_operators_.end()) return known->second;
  // A backend is no reason to make what could not be saved.
  const OpsetTarget opset{model, options.opset};
  return size_operators_[wanted] = has_operator(BothTargets{opset, target()}, wanted);
}

}  // namespace rewriting

bool checks_patterns_by_default() {
  const char* setting = std::getenv("STRATA_CHECK_PATTERNS");
  return setting != nullptr && std::string_view{setting} == "1";
}

Graph rewrite(const Graph& graph, const Patterns& patterns, const RewriteOptions& options) {
  using namespace rewriting;
  if (is_in_order(graph)) return sweep_until_settled(graph, patterns, options, nullptr);
  Graph sorted = inferred_copy(graph);
  return is_in_order(sorted) ? sweep_until_settled(sorted, patterns, options, nullptr) : std::move(sorted);
}

Graph translate(const Graph& graph, Translation& translation, const Patterns& patterns,
                const RewriteOptions& options) {
  using namespace rewriting;
  // A translation reads the original's types, so those must rest on no more than the result's.
  Graph original = graph;
  return detail::infer(original, detail::Premises::for_saving)
             ? sweep_until_settled(original, patterns, options, &translation)
             : inferred_copy(graph);
}

}  // namespace strata
