#include "rewriting/rewrite.hpp"

#include <algorithm>
#include <unordered_set>

#include "rewriting/literals.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/layers/training.hpp"

namespace strata::rewriting {

using detail::Assembler;
using Pass = std::function<void(Plan&)>;

Plan::Plan(const Graph& graph) : graph_(graph), layers_(graph.layers().size()) {
  values_.reserve(graph.values().size());
  for (const Value* value : graph.values()) values_.push_back({value, value, value});
  for (const Value* output : graph.outputs()) values_[output->index()].is_output = true;
}

const Value* Plan::source(const Value* value) const {
  return value ? values_[value->index()].source : nullptr;
}

const Layer* Plan::producer(const Value* value) const { return value ? source(value)->producer() : nullptr; }

void Plan::replace(const Layer& layer, Steps steps) { layers_[layer.index()].steps = std::move(steps); }

bool Plan::replace_by_contents(const Layer& layer) {
  const auto is_replaceable = [](const Value* output) { return !output || is_literal(*output); };
  return layers_[layer.index()].is_removed = std::ranges::all_of(layer.outputs(), is_replaceable);
}

bool Plan::bypass(const Layer& layer) {
  const Value* input = source(layer.input(0));
  const Value* output = layer.output();
  ValueFate& kept = values_[input->index()];
  ValueFate& gone = values_[output->index()];
  const bool may_declare = input->producer() != nullptr && !kept.declared_as->uses_declared();
  if (gone.is_output && (kept.is_output || input->role() == Role::input)) return false;
  if (output->uses_declared() && !may_declare) return false;

  if (gone.is_output) {
    kept.is_output = true;
    kept.named_as = output;
  }
  if (output->declared() && may_declare) kept.declared_as = output;
  gone.source = input;
  layers_[layer.index()].is_removed = true;
  return true;
}

/// Carries out a plan.
class Rebuilder {
 public:
  Rebuilder(const Plan& plan, const Pass& pass)
      : plan_(plan),
        pass_(pass),
        result_(Assembler::empty_like(plan.graph())),
        copies_(plan.values_.size()) {}

  static Graph apply(const Graph& graph, const Pass& pass) {
    Plan plan{graph};
    // A gradient refers to values by their names, so no edge shows what it needs.
    const auto is_gradient = [](const Layer* layer) { return layer->as<Gradient>() != nullptr; };
    if (std::ranges::none_of(graph.layers(), is_gradient)) pass(plan);
    return Rebuilder{plan, pass}.build();
  }

  /// The inputs of the result have no defaults.
  Graph build() && {
    const Graph& graph = plan_.graph();
    for (const Value* input : graph.inputs()) {
      const Value* copy = copies_[input->index()] = result_.add_input(input->name(), input->type());
      if (input->declared()) result_.declare(copy, *input->declared());
    }
    for (const Value* value : graph.values()) {
      if (!plan_.drops_unused_ && !value->producer()) copy_of(value);
    }
    for (const Layer* layer : needed_layers()) {
      const Steps& steps = plan_.layers_[layer->index()].steps;
      steps.empty() ? copy_layer(*layer) : add_steps(*layer, steps);
    }
    for (const Value* output : graph.outputs()) result_.add_output(copy_of(output));
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::vector<const Layer*> needed_layers() const {
    const std::span all = plan_.graph().layers();
    std::vector<bool> is_needed(all.size(), !plan_.drops_unused_);
    const auto need = [&](const Value* value) {
      if (const Layer* producer = plan_.producer(value)) is_needed[producer->index()] = true;
    };
    std::ranges::for_each(plan_.graph().outputs(), need);
    std::vector<const Layer*> needed;
    for (std::size_t index = all.size(); index-- > 0;) {
      const auto& [is_removed, steps] = plan_.layers_[index];
      if (!is_needed[index] || is_removed) continue;
      needed.push_back(all[index]);
      if (steps.empty()) std::ranges::for_each(all[index]->inputs(), need);
      for (const Step& step : steps) {
        for (const Operand& operand : step.inputs) {
          if (const auto* value = std::get_if<const Value*>(&operand)) need(*value);
        }
      }
    }
    std::ranges::reverse(needed);
    return needed;
  }

  const Value* copy_of(const Value* read) {
    const Value* value = plan_.source(read);
    if (!value) return nullptr;
    const Value*& copy = copies_[value->index()];
    if (copy) return copy;
    const Plan::ValueFate& fate = plan_.values_[value->index()];
    if (value->producer() && plan_.layers_[value->producer()->index()].is_removed)
      return copy = add_literal(result_, fate.named_as->name(), value->type(), *value->contents().elements());
    copy = Assembler::add_copy(result_, *value);
    if (fate.named_as != value) result_.rename(copy, fate.named_as->name());
    if (fate.declared_as != value) result_.declare(copy, *fate.declared_as->declared());
    return copy;
  }

  Values copies_of(std::span<const Value* const> values) {
    Values copies;
    copies.reserve(values.size());
    for (const Value* value : values) copies.push_back(copy_of(value));
    return copies;
  }

  void copy_layer(const Layer& layer) {
    const Values inputs = copies_of(layer.inputs());
    const Layer* copy = Assembler::add_copy(result_, layer, inputs, copies_of(layer.outputs()));
    // What an unknown operator does with its subgraphs is unknown, too.
    if (layer.as<Opaque>()) return;
    for (Graph& subgraph : Assembler::subgraphs(result_, copy)) {
      if (subgraph.ok()) subgraph = apply(subgraph, pass_);
    }
  }

  void add_steps(const Layer& layer, const Steps& steps) {
    const std::string_view path = Assembler::keep(result_, layer.location().path);
    Values results;
    for (const Step& step : steps) {
      Values inputs;
      for (const Operand& operand : step.inputs) inputs.push_back(value_of(operand, layer, results));
      const bool is_last = &step == &steps.back();
      results.push_back(is_last ? copy_of(layer.output())
                                : Assembler::add_undefined(result_, new_name(layer, step.descriptor.kind())));
      Assembler::add_layer(result_, {.descriptor = step.descriptor,
                                     .name = is_last ? layer.name() : "",
                                     .path = path,
                                     .inputs = inputs,
                                     .outputs = std::span{results}.last(1)});
    }
  }

  const Value* value_of(const Operand& operand, const Layer& replaced, const Values& results) {
    if (const auto* earlier = std::get_if<StepResult>(&operand)) return results.at(earlier->step);
    const auto* list = std::get_if<List>(&operand);
    if (!list) return copy_of(std::get<const Value*>(operand));
    return add_literal(result_, new_name(replaced, list->label),
                       {DataType::int64, {std::ssize(list->entries)}},
                       {list->entries.begin(), list->entries.end()});
  }

  std::string new_name(const Layer& replaced, std::string_view label) {
    std::string name = text("{}:{}", replaced.output()->name(), label);
    while (plan_.graph().find(name) || !new_names_.insert(name).second) name += '_';
    return name;
  }

  const Plan& plan_;
  const Pass& pass_;
  Graph result_;
  /// By the index of the original.
  Values copies_;
  std::unordered_set<std::string> new_names_;
};

Graph rewrite(const Graph& graph, const Pass& pass) {
  // The pass sees types that follow every edit, and nothing that rests on an input's default: a caller may
  // feed that input.
  Graph known{graph};
  if (!known.infer()) return known;
  if (std::ranges::any_of(graph.inputs(), &Value::tensor)) {
    known = Rebuilder::apply(known, [](Plan&) {});
    known.infer();
  }
  Graph result = Rebuilder::apply(known, pass);
  Assembler::inherit_assumptions(result, known);
  for (std::size_t i = 0; i < graph.inputs().size(); ++i) {
    if (const Tensor* fallback = graph.inputs()[i]->tensor())
      Assembler::define_constant(result, result.inputs()[i], *fallback);
  }
  result.infer();
  return result;
}

}  // namespace strata::rewriting
