#include "rule_loop.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "algebra/terms.hpp"
#include "declared_types.hpp"
#include "dtype_check.hpp"
#include "narrowing.hpp"

namespace strata::detail {
namespace {

/// Made-up symbols are u0, u1, ..., numbered in the order in which they arise.
constexpr char made_up_prefix = 'u';

std::size_t serial_number(const Symbol& symbol) {
  std::size_t number = 0;
  std::from_chars(symbol.name.data() + 1, symbol.name.data() + symbol.name.size(), number);
  return number;
}

void collect_names(const Graph& graph, std::unordered_set<std::string>& names) {
  const auto collect = [&](const Type& type) {
    for (const Dim& dim : type.innermost().shape()) {
      for (const Symbol* symbol : dim.symbols()) {
        if (symbol->name.starts_with(made_up_prefix)) names.insert(symbol->name);
      }
    }
  };
  for (const Value* value : graph.values()) {
    if (value->declared()) collect(*value->declared());
  }
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) collect_names(subgraph, names);
  }
  for (const Value* input : graph.inputs()) collect(input->type());
}

/// Faults that only a run can meet, unlike those that stop a model from loading.
bool depends_on_running(Code code) {
  return code == Code::shape_mismatch || code == Code::bad_axis || code == Code::bad_index ||
         code == Code::bad_value || code == Code::declared_type;
}

Location location_of(const Value& value) {
  return value.producer() ? value.producer()->location() : Location{};
}

}  // namespace

bool RuleLoop::ConditionOrder::operator()(const Condition& a, const Condition& b) const {
  return std::ranges::lexicographical_compare(
      a.alternatives(), b.alternatives(), [](const auto& x, const auto& y) {
        return x.sign != y.sign ? x.sign < y.sign : algebra::compare(x.dim, y.dim) < 0;
      });
}

void RuleLoop::infer_model(Graph& graph) {
  Shared shared{graph};
  RuleLoop loop{shared, graph};
  for (const std::string& assumption : graph.data_->inherited_assumptions) loop.assume(assumption);
  loop.run();
  graph.data_->findings.assumptions = std::move(shared.assumptions);
}

void RuleLoop::run() {
  graph_.diagnostics.resize(graph_.lasting_diagnostics, {});
  graph_.findings = {};
  if (!graph_.sorted) {
    // In a cycle, a layer reads a value before its rule has run.
    for (const Value* value : graph_.values) {
      if (value->producer()) set(value, {}, {});
    }
    std::ranges::move(graph_.sort(), std::back_inserter(graph_.diagnostics));
  }
  for (const Layer* layer : graph_.layers) run(*layer);
  for (const Value* output : graph_.outputs) {
    if (output->role() == Role::constant || (is_model_ && output->role() == Role::input))
      apply_declared(graph_.own(output));
  }
}

bool RuleLoop::make_key(const Layer& layer, RuleMemo::Key& key) {
  if (layer.outputs().size() != 1 || !layer.output() || layer.subgraphs_ ||
      layer.inputs().size() > RuleMemo::Key::most_inputs)
    return false;
  key.add(layer.descriptor_.layer_.get());
  for (const Value* input : layer.inputs()) {
    if (!input) {
      key.add(std::uintptr_t{0});
      continue;
    }
    const Shape& shape = input->shape();
    if (!shape.has_rank()) return false;
    const void* contents = input->contents_.elements() ? static_cast<const void*>(input->contents_.elements())
                                                       : input->contents_.extents();
    if (const Tensor* tensor = input->tensor()) {
      // Weights all differ, but rules do not read them; one that does is not remembered.
      const bool is_weight = is_floating(tensor->dtype()) && shape.rank() > 0;
      contents = is_weight ? static_cast<const void*>(shape.dims().data()) : &tensor->shape();
    }
    const std::array traits{static_cast<std::uint8_t>(input->dtype()),
                            static_cast<std::uint8_t>(input->type().layout()),
                            static_cast<std::uint8_t>(input->depends_on_data_),
                            static_cast<std::uint8_t>(layer.signatures_ ? 2 : 1)};
    key.add(std::bit_cast<std::uint32_t>(traits));
    key.add(shape.dims().data());
    key.add(contents);
  }
  return true;
}

void RuleLoop::remember(const RuleMemo::Key& key, const Value* output) {
  Value& value = graph_.own(output);
  if (!value.shape().has_rank() || !std::ranges::all_of(value.shape(), &Dim::is_known)) return;
  value.type_ = memo_.add(key, value.type_, value.contents_).type;
}

void RuleLoop::run(const Layer& layer) {
  RuleMemo::Key key;
  const bool has_key = make_key(layer, key);
  if (const Facts* known = has_key ? memo_.find(key) : nullptr) {
    set(layer.output(), known->type, known->contents);
    return finish(graph_.own(layer.output()), layer, std::nullopt);
  }
  // The mark that `set` clears.
  for (const Value* output : layer.outputs()) {
    if (output) graph_.own(output).deferred_ = Cause::fault;
  }
  Inference in{*this, layer};
  try {
    if (layer.signatures_) check_dtypes(layer.inputs(), {layer.signatures_, layer.inputs().size()});
    layer.descriptor().infer(in);
    for (const Value* output : layer.outputs()) {
      if (output && output->deferred_)
        throw Fault(Code::arity, "it makes no output for '{}'", output->name());
    }
    if (has_key && in.repeatable_ && narrowed_.empty()) remember(key, layer.output());
  } catch (const Fault& fault) {
    graph_.diagnostics.push_back({Severity::error, fault.code(), layer.location(), fault.what()});
    in.defer_all(Cause::fault);
    narrowed_.clear();
  }
  for (const Value* output : layer.outputs()) {
    if (output) finish(graph_.own(output), layer, in.cause_);
  }
  narrowed_.clear();
}

void RuleLoop::set(const Value* output, Type type, Contents contents) {
  Value& value = graph_.own(output);
  value.type_ = std::move(type);
  value.contents_ = std::move(contents);
  value.deferred_.reset();
}

void RuleLoop::finish(Value& output, const Layer& layer, std::optional<Cause> cause) {
  for (const Symbol& symbol : narrowed_) {
    const auto replacement = [&](const Symbol& other) {
      return other.name == symbol.name && other.bounds.low < symbol.bounds.low ? std::optional{Dim{symbol}}
                                                                               : std::nullopt;
    };
    output.type_ = output.type_.map_dims([&](const Dim& dim) {
      const auto symbols = dim.symbols();
      return std::ranges::find(symbols, symbol.name, &Symbol::name) == symbols.end()
                 ? dim
                 : dim.substitute(replacement);
    });
  }
  const auto is_data = [](const Value* input) { return input && input->depends_on_data_; };
  output.depends_on_data_ = !output.contents_.is_complete() && std::ranges::any_of(layer.inputs(), is_data);
  apply_declared(output);

  const Shape& shape = output.shape();
  if (output.type_.kind() > TypeKind::tensor ||
      (shape.has_rank() && std::ranges::all_of(shape, &Dim::is_known)))
    return;
  for (const Value* input : layer.inputs()) {
    if (input && input->deferred_ && cause != Cause::unknown_operator) cause = input->deferred_;
  }
  mark_unchecked(layer);
  if (shape.has_rank()) {
    name_unknown_dims(output, cause.value_or(Cause::gave_up));
  } else {
    output.deferred_ = cause.value_or(Cause::gave_up);
  }
}

void RuleLoop::apply_declared(Value& value) {
  value.uses_declared_ = false;
  if (!value.declared_) return;
  if (contradicts(value.type_, *value.declared_)) {
    graph_.diagnostics.push_back(
        {Severity::warning, Code::declared_type, location_of(value),
         text("'{}' is declared as {}, but is {}", value.name(), *value.declared_, value.type_)});
  } else if (auto filled = value.producer() ? fill_from(value.type_, *value.declared_) : std::nullopt) {
    value.type_ = *std::move(filled);
    value.uses_declared_ = true;
  }
}

void RuleLoop::name_unknown_dims(Value& value, Cause cause) {
  // The items of a sequence may differ in a dim, so no one symbol can stand for it.
  if (!value.type_.is_tensor()) return;
  value.type_ = value.type_.map_dims(
      [&](const Dim& dim) { return dim.is_known() ? dim : new_size(cause, value.name(), {}); });
}

Dim RuleLoop::new_size(Cause cause, const Layer& layer, const Dim& limit) {
  const auto output =
      std::ranges::find_if(layer.outputs(), [](const Value* value) { return value != nullptr; });
  return new_size(cause, output == layer.outputs().end() ? "" : (*output)->name(), limit);
}

Dim RuleLoop::new_size(Cause cause, std::string_view origin, const Dim& limit) {
  if (!shared_.taken_names) collect_names(shared_.model, shared_.taken_names.emplace());
  std::string name;
  while (name.empty() || shared_.taken_names->contains(name))
    name = made_up_prefix + std::to_string(shared_.made_up_symbols++);
  // A limit keeps its symbols alive, so a chain of limits would be as long as the graph.
  const Dim kept_limit = limit.substitute([](const Symbol& symbol) {
    return symbol.cause == Cause::input ? std::nullopt : std::optional{Dim{}};
  });
  return Dim{Symbol{std::move(name),
                    {0, std::max<std::int64_t>(limit.bounds().high, 1)},
                    cause,
                    std::string{origin},
                    kept_limit}};
}

void RuleLoop::require(const Condition& condition, const Layer& layer) {
  if (!condition.is_known()) return mark_unchecked(layer);
  if (!required_.contains(condition)) add({condition, layer.location()});
  // What a branch needs does not hold outside it.
  if (auto symbol = is_model_ ? narrow(condition) : std::nullopt) narrowed_.push_back(*std::move(symbol));
}

void RuleLoop::add(Requirement requirement) {
  if (required_.insert(requirement.condition).second)
    graph_.findings.requirements.push_back(std::move(requirement));
}

void RuleLoop::mark_unchecked(const Layer& layer) {
  if (!graph_.findings.incomplete_from) graph_.findings.incomplete_from = layer.location();
}

void RuleLoop::assume(std::string assumption) {
  if (shared_.assumed.insert(assumption).second) shared_.assumptions.push_back(std::move(assumption));
}

bool RuleLoop::implies_not_negative(const Dim& dim) const {
  constexpr std::size_t recent = 16;
  const std::span all = graph_.findings.requirements;
  return std::ranges::any_of(all.last(std::min(all.size(), recent)), [&](const Requirement& requirement) {
    const auto alternatives = requirement.condition.alternatives();
    return alternatives.size() == 1 && alternatives[0].sign == Condition::Sign::not_negative &&
           surely_at_least(dim, alternatives[0].dim);
  });
}

SubgraphResult RuleLoop::infer_subgraph(const Layer& layer, std::size_t index, std::vector<Facts> inputs) {
  Graph& subgraph = (*layer.subgraphs_)[index];
  const std::size_t first_inner = shared_.made_up_symbols;
  shared_.subgraph_steps += subgraph.layers().size() + inputs.size();
  RuleLoop inner{shared_, subgraph};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Value& input = inner.graph_.own(subgraph.inputs()[i]);
    inner.set(&input, std::move(inputs[i].type), std::move(inputs[i].contents));
    input.depends_on_data_ = !input.contents_.is_complete();
    inner.name_unknown_dims(input, Cause::data);
  }
  inner.run();

  const auto is_inner = [&](const Symbol* symbol) {
    return symbol->cause == Cause::declared ||
           (symbol->cause != Cause::input && serial_number(*symbol) >= first_inner);
  };
  const auto outside = [&](const Dim& dim) {
    return std::ranges::any_of(dim.symbols(), is_inner) ? Dim{} : dim;
  };
  SubgraphResult result{.outputs = {},
                        .diagnostics = inner.graph_.diagnostics,
                        .requirements = {},
                        .fails = !subgraph.ok(),
                        .checked = !subgraph.incomplete_from()};
  for (const Value* output : subgraph.outputs())
    result.outputs.push_back({output->type().map_dims(outside), output->contents().map_dims(outside)});
  for (const Requirement& requirement : subgraph.requirements()) {
    if (std::ranges::none_of(requirement.condition.symbols(), is_inner))
      result.requirements.push_back(requirement);
  }
  return result;
}

void RuleLoop::adopt(SubgraphResult result, const Condition& skipped, const Layer& layer) {
  for (Diagnostic& diagnostic : result.diagnostics) {
    if (depends_on_running(diagnostic.code) && !skipped.is_false()) {
      if (skipped.is_true()) continue;
      diagnostic.severity = Severity::note;
    }
    graph_.diagnostics.push_back(std::move(diagnostic));
  }
  if (skipped.is_true()) return;
  if (!result.checked) mark_unchecked(layer);
  if (result.fails && !skipped.is_false()) require(skipped, layer);
  for (auto& [condition, location] : result.requirements) {
    if (skipped.is_known()) {
      add({std::move(condition) || skipped, std::move(location)});
    } else {
      mark_unchecked(layer);
    }
  }
}

}  // namespace strata::detail
