#include "rule_loop.hpp"

#include <algorithm>

#include "narrowing.hpp"
#include "strata/graph/declared_types.hpp"
#include "strata/graph/dtype_check.hpp"
#include "strata/graph/premises.hpp"

namespace strata::detail {
namespace {

bool is_complete(const Type& type) {
  return type.kind() > TypeKind::tensor ||
         (type.shape().has_rank() && std::ranges::all_of(type.shape(), &Dim::is_known));
}

template <class Predicate>
bool any_input(const Layer& layer, Predicate holds) {
  return std::ranges::any_of(layer.inputs(),
                             [&](const Value* input) { return input && std::invoke(holds, *input); });
}

/// For a layer that no operator's signature has checked.
void check_arity(const Layer& layer) {
  const LayerTraits traits = layer.descriptor().traits();
  const std::size_t most = traits.inputs.most().value_or(layer.inputs().size());
  for (std::size_t slot = most; slot < layer.inputs().size(); ++slot) {
    if (layer.input(slot))
      throw Fault(Code::arity, "it has {} inputs, but takes only these: {}", slot + 1,
                  traits.inputs.listed());
  }
  if (const std::size_t least = traits.inputs.least(); least > 0 && !layer.input(least - 1))
    throw Fault(Code::arity, "input {} is not connected", least - 1);
}

}  // namespace

RuleLoop::RuleLoop(ModelState& model, Graph& graph, Scope scope, std::size_t layers)
    : model_(model), graph_(*graph.data_), scope_(scope), memo_(layers), requirements_(graph_.findings) {
  graph_.diagnostics.resize(graph_.lasting_diagnostics, {});
  graph_.findings = {};
  graph_.premises = model.premises();
}

void RuleLoop::give(const Value* input, Facts facts, bool rests_on_declared) {
  Value& value = graph_.own(input);
  value.type_ = std::move(facts.type);
  value.contents_ = std::move(facts.contents);
  value.depends_on_data_ = !value.contents_.follows_from_inputs();
  value.rests_on_declared_ = rests_on_declared;
  name_unknown_dims(value, Cause::data);
}

void RuleLoop::prepare(const Value* given) {
  if (given->role() != Role::input && given->role() != Role::formula) return;
  Value& value = graph_.own(given);
  const Premises premises = model_.premises();
  value.ignores_default_ = premises == Premises::for_saving;
  value.type_ = with_ranges_for(premises, value.type_);
  if (value.role() == Role::formula)
    value.contents_ =
        value.contents_.map_dims([&](const Dim& dim) { return with_ranges_for(premises, dim); });
}

void RuleLoop::run_all() {
  for (const Value* value : graph_.values) prepare(value);
  if (!graph_.sorted) {
    // In a cycle, a layer reads a value before its rule has run.
    for (const Value* value : graph_.values) {
      if (!value->producer()) continue;
      Value& stale = graph_.own(value);
      stale.type_ = {};
      stale.contents_ = {};
      stale.deferred_.reset();
    }
    std::ranges::move(graph_.sort(), std::back_inserter(graph_.diagnostics));
  }
  for (const Layer* layer : graph_.layers) run(*layer);
  check_outputs();
}

void RuleLoop::check_outputs() {
  for (const Value* output : graph_.outputs) {
    if (output->role() == Role::constant || (scope_ == Scope::model && output->role() == Role::input))
      check_declared(*output);
  }
}

void RuleLoop::forget_removed(std::size_t requirements, bool are_complete) {
  if (numbers_.forget_past(graph_.layers.size())) symbols_.clear();
  Findings& findings = graph_.findings;
  if (findings.requirements.size() == requirements && are_complete == !findings.incomplete_from) return;
  requirements_.truncate(requirements);
  if (are_complete) findings.incomplete_from.reset();
  // A remembered result does not state its requirements again.
  memo_.clear();
}

void RuleLoop::run(const Layer& layer) {
  current_.layer = &layer;
  current_.rests_on_declared = any_input(layer, &Value::rests_on_declared);
  current_.is_set.assign(layer.outputs().size(), false);
  current_.narrowed.clear();
  current_.possible.clear();
  current_.new_sizes = 0;

  // Only the built-in rules are known to see their inputs through `Inference` alone.
  const bool is_built_in = layer.signatures_ && !layer.inputs().empty() && layer.signatures_[0];
  RuleMemo::Key key;
  const bool has_key = is_built_in && key.describe(layer, layer.descriptor_.layer_.get());
  std::optional<Cause> cause;
  if (const Facts* known = has_key ? memo_.find(key) : nullptr) {
    Value& output = graph_.own(layer.output());
    output.type_ = known->type;
    output.contents_ = known->contents;
  } else {
    cause = run_rule(has_key ? &key : nullptr);
  }
  for (const Value* output : layer.outputs()) {
    if (output) complete(graph_.own(output), cause);
  }
}

std::optional<Cause> RuleLoop::run_rule(const RuleMemo::Key* key) {
  const Layer& layer = *current_.layer;
  Inference in{*this, layer};
  try {
    if (layer.signatures_) check_dtypes(layer.inputs(), {layer.signatures_, layer.inputs().size()});
    layer.descriptor().infer(in);
    if (layer.op_type().empty()) check_arity(layer);
    for (std::size_t slot = 0; slot < layer.outputs().size(); ++slot) {
      if (layer.output(slot) && !current_.is_set[slot])
        throw Fault(Code::arity, "it makes no output for '{}'", layer.output(slot)->name());
    }
    if (key && in.repeatable_ && current_.narrowed.empty() && layer.output()->type().is_tensor() &&
        is_complete(layer.output()->type()))
      graph_.own(layer.output()).type_ = memo_.add(*key, layer).type;
  } catch (const Fault& fault) {
    report(fault);
    in.defer_all(Cause::fault);
    current_.narrowed.clear();
  }
  return in.cause_;
}

void RuleLoop::report(const Fault& fault) {
  std::string message = fault.what();
  if (current_.rests_on_declared) {
    message += ", if the types that the model declares are true";
    model_.blame_declared(*current_.layer);
  }
  graph_.diagnostics.push_back(
      {Severity::error, fault.code(), current_.layer->location(), std::move(message)});
}

void RuleLoop::set_output(std::size_t slot, Type type, Contents contents) {
  const Value* output = current_.layer->output(slot);
  if (!output) return;
  const auto shares = [&](const Value& input) {
    return contents.elements() && input.contents_.elements() == contents.elements();
  };
  Value& value = graph_.own(output);
  value.type_ = std::move(type);
  const bool keeps = !contents || any_input(*current_.layer, shares) || model_.may_keep(contents);
  value.contents_ = keeps ? std::move(contents) : Contents{};
  current_.is_set[slot] = true;
}

void RuleLoop::require(const Condition& condition) {
  const Layer& layer = *current_.layer;
  if (!condition.is_known()) return requirements_.mark_incomplete(layer);
  if (!requirements_.contains(condition)) {
    requirements_.add({condition, layer.location()});
    if (current_.rests_on_declared) model_.blame_declared(layer);
  }
  // What a branch needs does not hold outside it.
  if (scope_ == Scope::subgraph) return;
  if (auto symbol = narrow(condition)) current_.narrowed.push_back(*std::move(symbol));
}

const Value* RuleLoop::first_output() const {
  const std::span outputs = current_.layer->outputs();
  const auto first = std::ranges::find_if(outputs, [](const Value* value) { return value != nullptr; });
  return first == outputs.end() ? nullptr : *first;
}

Dim RuleLoop::symbol_for(const Value& value, Measure measure, std::size_t index, Symbol symbol) {
  if (!shares_symbols) return model_.symbols.make(std::move(symbol));
  Dim& known = symbols_[{numbers_.of(value), measure, index}];
  if (!known.is_known()) known = model_.symbols.make(std::move(symbol));
  return known;
}

Dim RuleLoop::new_size(Symbol symbol) {
  const Value* output = first_output();
  if (!output) return {};
  symbol.origin = output->name();
  return symbol_for(*output, Measure::new_size, current_.new_sizes++, std::move(symbol));
}

Dim RuleLoop::nonzero_count(const Value& value, const Dim& limit) {
  const Value* output = first_output();
  if (!output) return {};
  // Once this layer is numbered, removing it forgets the symbol.
  if (shares_symbols) static_cast<void>(numbers_.of(*output));
  return symbol_for(value, Measure::nonzeros, 0,
                    {.cause = Cause::data, .origin = std::string{output->name()}, .limit = limit});
}

void RuleLoop::complete(Value& output, std::optional<Cause> cause) {
  const Layer& layer = *current_.layer;
  for (const Symbol& symbol : current_.narrowed) output.type_ = with_narrowed(output.type_, symbol);
  output.depends_on_data_ =
      any_input(layer, &Value::depends_on_data) && !output.contents_.follows_from_inputs();
  output.rests_on_declared_ = current_.rests_on_declared;
  output.uses_declared_ = false;
  output.deferred_.reset();

  const bool has_gaps = !is_complete(output.type_);
  if (has_gaps) {
    requirements_.mark_incomplete(layer);
    for (const Value* input : layer.inputs()) {
      if (input && input->deferred_ && cause != Cause::unknown_operator) cause = input->deferred_;
    }
  }
  if (check_declared(output) &&
      (model_.premises() == Premises::for_reports || cause == Cause::unknown_operator))
    fill_from_declared(output, cause);
  if (!has_gaps || is_complete(output.type_)) return;
  if (output.shape().has_rank()) {
    name_unknown_dims(output, cause.value_or(Cause::gave_up));
  } else {
    output.deferred_ = cause.value_or(Cause::gave_up);
  }
}

bool RuleLoop::check_declared(const Value& value) {
  if (!value.declared_) return false;
  if (!contradicts(value.type_, *value.declared_)) return true;
  graph_.diagnostics.push_back(
      {Severity::warning, Code::declared_type, value.producer() ? value.producer()->location() : Location{},
       text("'{}' is declared as {}, but is {}", value.name(), *value.declared_, value.type_)});
  return false;
}

void RuleLoop::fill_from_declared(Value& value, std::optional<Cause> cause) {
  Type declared = *value.declared_;
  for (const auto& [output, type] : current_.possible) {
    if (output == &value) declared = without_claims_against(type, declared);
  }
  // For a size that depends on data, a name says no more than a symbol does.
  if (cause == Cause::data) declared = without_own_symbols(declared);
  // A runtime holds a model to its declared dtypes, but not to its shapes.
  if (!model_.uses_declared_shapes && !value.is_declared_proven_) declared = without_shapes(declared);
  const auto filled = fill_from(value.type_, declared);
  if (!filled) return;
  value.type_ = with_ranges_for(model_.premises(), *filled);
  if (value.is_declared_proven_) return;
  value.uses_declared_ = value.rests_on_declared_ = true;
  if (model_.premises() == Premises::for_reports)
    model_.assume("the types that the model declares are true where Strata cannot derive them");
}

void RuleLoop::name_unknown_dims(Value& value, Cause cause) {
  // The items of a sequence may differ in a dim, so no one symbol can stand for it.
  if (!value.type_.is_tensor() || is_complete(value.type_)) return;
  std::size_t axes = 0;
  value.type_ = value.type_.map_dims([&](const Dim& dim) {
    const std::size_t axis = axes++;
    return dim.is_known() ? dim
                          : symbol_for(value, Measure::axis, axis,
                                       {.cause = cause, .origin = std::string{value.name()}});
  });
}

}  // namespace strata::detail
