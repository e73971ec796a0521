#include "strata/passes/rewriter.hpp"

#include <algorithm>

#include "rewriter/sweep.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/training.hpp"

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

}  // namespace

std::int64_t opset_of(const Graph& graph) {
  constexpr std::int64_t recent = 18;
  if (const auto target = detail::Assembler::origin(graph).target_opset) return *target;
  const auto& opsets = graph.model().opsets;
  const auto own = std::ranges::find_if(
      opsets, [](const ModelInfo::Opset& each) { return each.domain.empty() || each.domain == "ai.onnx"; });
  return own == opsets.end() ? recent : own->version;
}

Run::Run(const Graph& graph, const std::vector<Pattern>& all, const RewriteOptions& given)
    : model(graph), options(given), opset(given.opset.value_or(opset_of(model))), names(model) {
  for (const Pattern& pattern : all) {
    if (!pattern.kind.empty()) {
      by_kind.insert(pattern.kind, for_any_kind);
      by_kind[pattern.kind].push_back(&pattern);
      continue;
    }
    for_any_kind.push_back(&pattern);
    for (const auto& entry : by_kind) by_kind.find(entry.first)->push_back(&pattern);
  }
}

}  // namespace rewriting

const Value* Rewriter::add(const Descriptor& descriptor, const Values& inputs) {
  return sweep_.add(descriptor, inputs, 1, {}).front();
}

Values Rewriter::add(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
                     std::vector<Graph> subgraphs) {
  return sweep_.add(descriptor, inputs, outputs, std::move(subgraphs));
}

Values Rewriter::add_copy(const Layer& layer, const Values& inputs) { return sweep_.add_copy(layer, inputs); }

Values Rewriter::add_graph(const Graph& graph, const Values& inputs) {
  if (inputs.size() != graph.inputs().size())
    throw Fault(Code::arity, "the graph takes {} inputs, not {}", graph.inputs().size(), inputs.size());
  Values made(graph.values().size());
  for (std::size_t i = 0; i < inputs.size(); ++i) made[graph.inputs()[i]->index()] = inputs[i];
  const auto counterparts = [&](std::span<const Value* const> originals) {
    Values found;
    for (const Value* original : originals) {
      if (original && !made[original->index()]) {
        if (original->role() != Role::constant && original->role() != Role::formula)
          throw Fault(Code::undefined_value, "'{}' is read before it is made", original->name());
        made[original->index()] = original->tensor()
                                      ? constant(*original->tensor())
                                      : sweep_.add_formula(original->type(), *known_integers(original));
      }
      found.push_back(original ? made[original->index()] : nullptr);
    }
    return found;
  };
  for (const Layer* layer : graph.layers()) {
    const Values results = add_copy(*layer, counterparts(layer->inputs()));
    for (std::size_t slot = 0; slot < results.size(); ++slot) {
      if (const Value* output = layer->output(slot)) made[output->index()] = results[slot];
    }
  }
  return counterparts(graph.outputs());
}

const Value* Rewriter::constant(const Tensor& tensor) { return sweep_.add_constant(tensor); }

const Value* Rewriter::scalar(double number, DataType dtype) {
  if (!kernels::is_number(dtype)) throw Fault(Code::dtype_mismatch, "no {} constant can be made", dtype);
  return constant(kernels::tensor_of(dtype, Shape::scalar(), std::vector{number}));
}

const Value* Rewriter::integers(const Dims& entries) { return sweep_.materializer().spell({entries}); }
const Value* Rewriter::integer(const Dim& size) { return sweep_.materializer().spell({{size}, true}); }

std::size_t Rewriter::readers(const Value* value) const {
  return value ? sweep_.liveness_.readers(*value) : 0;
}

void Rewriter::assume(std::string assumption) { sweep_.growing_.assume(std::move(assumption)); }

bool Rewriter::is_closed(std::span<const Layer* const> matched) const {
  const auto is_inside = [&](const Layer* layer) {
    return std::ranges::find(matched, layer) != matched.end();
  };
  const auto is_private = [&](const Value* value) {
    return !value ||
           std::cmp_less_equal(readers(value), std::ranges::count_if(value->consumers(), is_inside));
  };
  return std::ranges::all_of(matched, [&](const Layer* layer) {
    return layer == matched.front() || std::ranges::all_of(layer->outputs(), is_private);
  });
}

bool Rewriter::is_logging() const { return sweep_.run_.options.log != nullptr; }

void Rewriter::log_reason(std::string reason) {
  sweep_.run_.declined.push_back(
      {sweep_.roots_.back().second->name, sweep_.place_of_root(), std::move(reason)});
}

std::string to_string(const Rewrite& rewrite) {
  const auto& [pattern, location, reason] = rewrite;
  return printable(reason.empty() ? text("{} at {}", pattern, location)
                                  : text("declined {} at {}: {}", pattern, location, reason));
}

Graph rewrite(const Graph& graph, const std::vector<Pattern>& patterns, const RewriteOptions& options) {
  using rewriting::Sweep;
  if (!options.preserve && rewriting::has_gradient(graph)) return rewriting::inferred_copy(graph);
  if (!rewriting::is_in_order(graph)) {
    Graph sorted = rewriting::inferred_copy(graph);
    return rewriting::is_in_order(sorted) ? rewrite(sorted, patterns, options) : std::move(sorted);
  }
  const auto premises = options.for_saving ? detail::Premises::for_saving : detail::premises_of(graph);
  rewriting::Run run{graph, patterns, options};
  std::optional<Sweep::Result> last;
  for (std::size_t count = 0; !last || (last->has_rewrites && count < options.most_sweeps); ++count) {
    run.declined.clear();
    last = Sweep{run, last ? last->graph : graph, premises}.run();
    if (!last) return rewriting::inferred_copy(graph);
  }
  if (last->has_rewrites || last->has_erasures || std::ranges::any_of(graph.inputs(), &Value::tensor))
    last->graph.infer();
  if (options.log) {
    std::ranges::move(run.made, std::back_inserter(*options.log));
    std::ranges::move(run.declined, std::back_inserter(*options.log));
  }
  detail::GraphOrigin origin = detail::Assembler::origin(last->graph);
  if (options.opset) origin.target_opset = options.opset;
  detail::Assembler::set_origin(last->graph, std::move(origin));
  return std::move(last->graph);
}

}  // namespace strata
