// The part of a draft that changes what layers read, and keeps their types in step.

#include <algorithm>
#include <set>

#include "draft.hpp"
#include "nodes.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/declared_types.hpp"

namespace strata::editing {

using detail::Assembler;

namespace {

Type without_made_up_dims(const Type& type) {
  return type.map_dims([](const Dim& dim) { return is_made_up(dim) ? Dim{} : dim; });
}

bool are_alike(const Type& a, const Type& b) {
  return a == b || without_made_up_dims(a) == without_made_up_dims(b);
}

bool are_alike(const Contents& a, const Contents& b) {
  return a.elements() && b.elements() ? *a.elements() == *b.elements() : !a && !b;
}

/// Whether a shape that was declared for a reader may be untrue now. Small tensors may be its sizes or
/// scales.
bool may_change_shapes(const Type& type, const Contents& contents, const Value& now) {
  return !are_alike(type, now.type()) || (contents.elements() && !are_alike(contents, now.contents()));
}

bool rests_on_own_declaration(const Value& value) {
  return value.uses_declared() || value.is_declared_proven();
}

/// The declared type, as far as the inferred one bears it out.
Type confirmed_declaration(const Value& value) {
  const bool has_dtype = !detail::contradicts(value.type(), detail::without_shapes(*value.declared()));
  return has_dtype ? detail::without_claims_against(value.type(), *value.declared()) : Type{};
}

/// The layers that `value` is computed from, as far as `goes_on` lets the search pass through values.
detail::FlatSet<const Layer*> ancestors_of(const Value& value,
                                           const std::function<bool(const Value&)>& goes_on) {
  detail::FlatSet<const Layer*> found;
  for (Values open{&value}; !open.empty();) {
    const Value* next = open.back();
    open.pop_back();
    if (next && next->producer() && goes_on(*next) && found.insert(next->producer()))
      open.insert(open.end(), next->producer()->inputs().begin(), next->producer()->inputs().end());
  }
  return found;
}

[[noreturn]] void refuse_cycle(const Layer& reader, const Value& value) {
  refuse(
      {Severity::error, Code::cycle, reader.location(),
       text("it is part of a cycle: it would read '{}', which is computed from its result", value.name())});
}

}  // namespace

void Draft::transact(const std::function<void()>& change) {
  try {
    change();
    settle();
    for (const Value* output : endangered_outputs_) {
      if (notes(*output).is_output) require_valid(*output);
    }
  } catch (...) {
    is_undoing_ = true;
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
    settle();
    is_undoing_ = false;
    endangered_outputs_.clear();
    throw;
  }
  undo_.clear();
  endangered_outputs_.clear();
  is_changed_ = true;
}

void Draft::change_notes(const Value& value, const std::function<void(Notes&)>& change) {
  undo_.emplace_back([this, &value, before = notes(value)] {
    // The fault of a computed value is its rule's to set.
    const auto fault = value.producer() ? notes(value).fault : before.fault;
    (notes(value) = before).fault = fault;
    if (value.producer()) schedule(*value.producer(), false);
    for (const Layer* reader : value.consumers()) schedule(*reader, false);
  });
  change(notes(value));
}

void Draft::declare(const Value& value, const Type& type, bool is_proven) {
  declare(graph_, value.producer(), value, type, is_proven);
}

void Draft::declare(Graph& graph, const Layer* layer, const Value& value, const Type& type, bool is_proven) {
  const auto set = [&graph, &value](const Type& declared, bool proven) {
    proven ? Assembler::declare_proven(graph, &value, declared) : graph.declare(&value, declared);
  };
  undo_.emplace_back([this, set, layer, before = value.declared() ? *value.declared() : Type{},
                      was_proven = value.is_declared_proven()] {
    set(before, was_proven);
    if (layer) schedule(*layer, false);
  });
  set(type, is_proven);
}

void Draft::revise_inside(const Layer& layer, const std::function<Type(const Value&)>& revised) {
  if (layer.subgraphs().empty()) return;
  for (std::vector open{Assembler::subgraphs(graph_, &layer)}; !open.empty();) {
    const std::span subgraphs = open.back();
    open.pop_back();
    for (Graph& subgraph : subgraphs) {
      for (const Value* value : subgraph.values()) {
        if (!value->declared()) continue;
        if (const Type type = revised(*value); type != *value->declared())
          declare(subgraph, &layer, *value, type);
      }
      for (const Layer* inner : subgraph.layers()) open.push_back(Assembler::subgraphs(subgraph, inner));
    }
  }
}

void Draft::replace(const std::vector<Edit::Replacement>& replacements) {
  std::vector<Edit::Replacement> resolved;
  for (const auto& [before, after] : replacements) resolved.push_back({latest(before), current(after)});
  // If an earlier replacement leads a later one back to its own value, their order would decide the result.
  const auto ways_back = [&](const Value* before, const Value* after) {
    if (replacements.size() == 1) return std::size_t{0};
    return before == after ? std::numeric_limits<std::size_t>::max()
                           : readers_among_ancestors(*before, *after).size();
  };
  std::vector<std::size_t> at_first;
  for (const auto& [before, after] : resolved) at_first.push_back(ways_back(before, after));
  transact([&] {
    for (std::size_t i = 0; i < resolved.size(); ++i) {
      const Value* before = latest(resolved[i].before);
      const Value* after = latest(resolved[i].after);
      if (ways_back(before, after) > at_first[i])
        throw std::invalid_argument(printable(text(
            "the replacements of '{}' and of another value read each other; use set_input on their readers",
            resolved[i].before->name())));
      replace(before, after);
    }
  });
}

void Draft::replace(const Value* before, const Value* after) {
  if (before == after) return;
  const std::vector<const Layer*> exempt = readers_among_ancestors(*before, *after);
  for (const Layer* reader : exempt) {
    if (reader->index() < copies_.size()) refuse_cycle(*reader, *after);
  }
  if (before->role() == Role::input && !exempt.empty() && is_output_name(before->name())) {
    throw std::invalid_argument(
        printable(text("'{}' names an input and an output, which would then differ; set the outputs first",
                       before->name())));
  }
  if (before->role() == Role::input) require_same_folded_sizes(*before, *after);
  pass_type_on(*before, *after);
  for (const Layer* reader : std::vector(before->consumers().begin(), before->consumers().end())) {
    if (is_retired(*reader) || std::ranges::count(exempt, reader) > 0) continue;
    const auto slot = std::ranges::find(reader->inputs(), before) - reader->inputs().begin();
    rewire(*reader, static_cast<std::size_t>(slot), after);
  }
  if (notes(*before).is_output) {
    change_notes(*after, [](Notes& its) { its.is_output = true; });
    endangered_outputs_.push_back(after);
  }
  // Removing a layer that was inserted after a value lets the value stand for itself again.
  if (latest(after) == before) change_notes(*after, [](Notes& its) { its.successor = nullptr; });
  change_notes(*before, [&](Notes& its) {
    if (!its.successor) its.successor = after;
    its.is_output = false;
    its.is_gone = exempt.empty();
  });
}

/// A formula no longer tells which tensor it has measured, so it cannot follow that to another size.
void Draft::require_same_folded_sizes(const Value& input, const Value& after) const {
  const Shape& shape = input.shape();
  std::set<std::string> changed;
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    if (after.shape().rank() == shape.rank() && after.shape()[axis] == shape[axis]) continue;
    for (const Symbol* symbol : shape[axis].symbols()) changed.insert(symbol->name);
  }
  if (changed.empty()) return;
  for_each_folded_size(base_, [&](const Value& formula, const Dim& size) {
    if (std::ranges::any_of(size.symbols(), [&](const Symbol* each) { return changed.contains(each->name); }))
      throw Fault(Code::shape_mismatch,
                  "{} cannot stand for {}, as '{}' holds the size {}; edit before you fold", after, input,
                  formula.name(), size);
  });
}

/// The layers that read `before` on the way to `after`.
std::vector<const Layer*> Draft::readers_among_ancestors(const Value& before, const Value& after) const {
  std::uint32_t lowest = std::numeric_limits<std::uint32_t>::max();
  for (const Layer* reader : before.consumers()) lowest = std::min(lowest, levels_[reader->index()]);
  const auto ancestors =
      ancestors_of(after, [&](const Value& value) { return &value != &before && level(&value) >= lowest; });
  std::vector<const Layer*> readers;
  std::ranges::copy_if(before.consumers(), std::back_inserter(readers),
                       [&](const Layer* reader) { return ancestors.contains(reader); });
  return readers;
}

void Draft::pass_type_on(const Value& before, const Value& after) {
  if (after.declared() || !after.producer()) return;
  if (after.type().innermost().dtype() != DataType::undefined) {
    // The names that the model gives its dims stay.
    if (before.declared() && are_alike(before.type(), after.type())) declare(after, *before.declared());
    return;
  }
  // Rewrites may rest on the type only if it holds for every run, an empty one too.
  if (!base_for_saving_) detail::infer(base_for_saving_.emplace(base_), detail::Premises::for_saving);
  const Value* proven =
      before.index() < base_.values().size() ? base_for_saving_->values()[before.index()] : nullptr;
  declare(after, without_made_up_dims(before.type()),
          proven && !proven->rests_on_declared() && are_alike(proven->type(), before.type()));
  // Its readers are compared with it as they are rewired, so it needs its type now.
  retype(*after.producer(), false);
}

void Draft::require_no_cycle(const Layer& reader, const Value& value) const {
  const auto is_not_earlier = [&](const Value& each) { return level(&each) >= levels_[reader.index()]; };
  if (ancestors_of(value, is_not_earlier).contains(&reader)) refuse_cycle(reader, value);
}

void Draft::connect(const Layer& layer, std::size_t slot, const Value& value) {
  transact([&] { rewire(layer, slot, &value); });
}

void Draft::withdraw(const Value& input) {
  transact([&] { abandon(input, text("the input '{}' is needed, but would be removed", input.name())); });
}

void Draft::exchange(const Layer& layer, const Values& before, const Values& after) {
  transact([&] {
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (!is_gone(*before[i])) replace(before[i], after[i]);
    }
  });
  heirs_[&layer] = after.front()->producer();
}

void Draft::bypass(const Layer& layer) {
  transact([&] {
    if (!is_gone(*layer.output())) replace(layer.output(), layer.input(0));
    for (const Value* output : layer.outputs().subspan(1)) {
      if (output && !is_gone(*output))
        abandon(*output, text("'{}' is needed, but its layer would be removed", output->name()));
    }
  });
}

void Draft::abandon(const Value& value, const std::string& message) {
  change_notes(value, [&](Notes& its) {
    its.is_gone = true;
    its.fault =
        std::make_shared<const Diagnostic>(Diagnostic{Severity::error, Code::undefined_value, {}, message});
  });
  endangered_outputs_.push_back(&value);
  for (const Layer* reader : value.consumers()) schedule(*reader, false);
}

void Draft::rewire(const Layer& layer, std::size_t slot, const Value* value) {
  undo_.emplace_back([this, &layer, slot, before = layer.input(slot)] { link(layer, slot, before); });
  link(layer, slot, value);
}

void Draft::link(const Layer& layer, std::size_t slot, const Value* value) {
  const Value* before = layer.input(slot);
  graph_.connect(&layer, slot, value);
  const std::uint32_t least = level(value);
  for (std::vector open{&layer}; !open.empty();) {
    const Layer& next = *open.back();
    open.pop_back();
    if (levels_[next.index()] >= least) continue;
    levels_[next.index()] = least;
    for (const Value* output : next.outputs()) {
      if (output) open.insert(open.end(), output->consumers().begin(), output->consumers().end());
    }
  }
  schedule(layer, may_change_shapes(before->type(), before->contents(), *value));
}

void Draft::schedule(const Layer& layer, bool has_new_types) {
  scheduled_[{levels_[layer.index()], layer.index()}] |= has_new_types;
}

/// Within a level, a layer may run before one that it reads from. It then runs again.
void Draft::settle() {
  while (!scheduled_.empty()) {
    const auto next = scheduled_.extract(scheduled_.begin());
    const Layer& layer = *graph_.layers()[next.key().second];
    if (!is_retired(layer)) retype(layer, next.mapped() && !is_undoing_);
  }
}

void Draft::retype(const Layer& layer, bool has_new_types) {
  Values outputs{layer.outputs().begin(), layer.outputs().end()};
  std::erase(outputs, nullptr);
  std::vector<std::pair<Type, Contents>> before;
  for (const Value* output : outputs) {
    before.emplace_back(output->type(), output->contents());
    // A declared shape was one for other inputs.
    if (has_new_types && rests_on_own_declaration(*output))
      declare(*output, detail::without_shapes(*output->declared()));
  }
  if (has_new_types) {
    revise_inside(layer, [](const Value& value) {
      return rests_on_own_declaration(value) ? detail::without_shapes(*value.declared()) : *value.declared();
    });
  }

  std::shared_ptr<const Diagnostic> fault;
  for (const Value* input : layer.inputs()) {
    if (input && !fault) fault = notes(*input).fault;
  }
  if (fault && fault->location == Location{}) {
    fault = std::make_shared<const Diagnostic>(
        Diagnostic{fault->severity, fault->code, layer.location(), fault->message});
  } else if (const auto error = fault ? std::nullopt : run_rule(layer)) {
    fault = std::make_shared<const Diagnostic>(*error);
  }
  if (has_new_types && !fault) revise_inside(layer, confirmed_declaration);

  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Value& output = *outputs[i];
    const bool has_new_type = !are_alike(before[i].first, output.type());
    const bool is_only_checked = output.declared() && !rests_on_own_declaration(output);
    if (has_new_type && is_only_checked && !fault && !is_undoing_) declare(output, {});
    if (!has_new_type && notes(output).fault == fault && are_alike(before[i].second, output.contents()))
      continue;
    notes(output).fault = fault;
    if (fault && notes(output).is_output) endangered_outputs_.push_back(&output);
    const bool may_resize = may_change_shapes(before[i].first, before[i].second, output);
    for (const Layer* reader : output.consumers()) schedule(*reader, may_resize);
  }
}

}  // namespace strata::editing
