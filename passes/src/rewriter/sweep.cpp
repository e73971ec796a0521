#include "rewriter/sweep.hpp"

#include <algorithm>

#include "rewriter/provenance.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/passes/legalize.hpp"

namespace strata::rewriting {

using detail::Assembler;

namespace {

const Value* first_output(const Layer& layer) {
  const auto found =
      std::ranges::find_if(layer.outputs(), [](const Value* value) { return value != nullptr; });
  return found == layer.outputs().end() ? nullptr : *found;
}

}  // namespace

Sweep::Sweep(Run& run, const Graph& original)
    : run_(run), original_(original), growing_(original, detail::Premises::for_saving) {}

Sweep::Sweep(Enclosure& enclosure, const Graph& original)
    : run_(enclosure.sweep.run_),
      original_(original),
      enclosure_(&enclosure),
      growing_(enclosure.sweep.growing_, original) {}

std::optional<Sweep::Result> Sweep::run() && {
  const bool tolerates_errors = run_.options.preserve;
  if (!graph().ok() && !tolerates_errors) return std::nullopt;
  Assembler::reserve(built(), original_.layers().size(), original_.values().size());
  if (run_.options.merge) subexpressions_.reserve(original_.layers().size());
  const std::vector<bool> is_needed = count_readers();
  copy_inputs();
  for (const Value* value : original_.values()) {
    if (run_.options.preserve && value->role() == Role::constant) counterpart(value);
  }
  for (const Layer* layer : original_.layers()) visit(*layer, is_needed[layer->index()]);
  add_outputs();
  if (!graph().ok() && !tolerates_errors) return std::nullopt;
  return finish();
}

Sweep::Kin& Sweep::edit_kin(const Value& value) {
  if (value.index() >= kin_.size()) kin_.resize(std::max(2 * value.index(), bindings_.size()) + 1);
  return kin_[value.index()];
}

/// Returns which layers are needed.
std::vector<bool> Sweep::count_readers() {
  bindings_.resize(original_.values().size());
  const auto read = [&](const Value* value) {
    if (value) ++bindings_[value->index()].readers;
  };
  const auto is_read = [&](const Value* value) { return value && bindings_[value->index()].readers > 0; };
  for (const Value* output : original_.outputs()) {
    read(output);
    bindings_[output->index()].is_output = true;
  }
  std::vector<bool> is_needed(original_.layers().size());
  for (std::size_t index = is_needed.size(); index-- > 0;) {
    const Layer& layer = *original_.layers()[index];
    if (std::ranges::none_of(layer.outputs(), is_read)) {
      if (!run_.options.preserve) continue;
      std::ranges::for_each(layer.outputs(), read);
    }
    is_needed[index] = true;
    std::ranges::for_each(layer.inputs(), read);
  }
  for (const Value* value : original_.values()) {
    if (run_.options.preserve && value->role() == Role::constant && !is_read(value)) read(value);
  }
  return is_needed;
}

void Sweep::copy_inputs() {
  for (const Value* input : original_.inputs()) {
    // A caller may feed an input that has a default, so no pattern gets to see that.
    const Value* copy = input->tensor() ? built().add_input(input->name(), input->type())
                                        : Assembler::add_copy(built(), *input);
    if (run_.translation && !enclosure_) built().set_input_type(copy, run_.translation->input_type(*input));
    if (input->tensor() && input->declared()) built().declare(copy, *input->declared());
    naming_.set(*copy, NameIs::fixed);
  }
  growing_.infer_appended();
  if (enclosure_) bind_captures();
  for (std::size_t i = 0; i < original_.inputs().size(); ++i) {
    const Value& input = *original_.inputs()[i];
    if (!bindings_[input.index()].value) bind(input, graph().inputs()[i], graph().inputs()[i]);
  }
}

const Value* Sweep::counterpart(const Value* original) {
  if (!original) return nullptr;
  const Binding& binding = bindings_[original->index()];
  if (binding.value) return binding.value;
  const Value** equal = nullptr;
  if (run_.options.merge && original->role() == Role::constant && !binding.is_output && binding.readers > 0)
    equal = &constants_[EqualTensors::identity(run_.tensors.first_like(*original->tensor()))];
  if (equal && *equal) {
    bind(*original, *equal, nullptr);
  } else {
    const Value* copy = Assembler::add_copy(built(), *original);
    if (equal) *equal = copy;
    growing_.infer_appended();
    bind(*original, copy, copy);
  }
  return binding.value;
}

void Sweep::visit(const Layer& original, bool is_needed) {
  if (run_.translation && !is_needed) return;
  Values inputs;
  inputs.reserve(original.inputs().size());
  for (const Value* input : original.inputs()) inputs.push_back(counterpart(input));
  const Value* named = first_output(original);
  visited_ = &original;
  naming_.base = named ? named->name() : original.name();
  if (!run_.translation) return copy_and_offer(original, inputs, is_needed);

  if (!translate(original, inputs)) {
    Values as_before = inputs;
    for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
      if (inputs[slot]) liveness_.hold(as_before[slot] = restored(*original.input(slot), inputs[slot]));
    }
    naming_.base = named ? named->name() : original.name();
    copy_and_offer(original, as_before, is_needed);
  }
  for (const Value* input : inputs) liveness_.release(input);
  release_held(0);
}

/// A needed layer holds each of its inputs once, and this releases them.
void Sweep::copy_and_offer(const Layer& original, const Values& inputs, bool is_needed) {
  const std::span outputs = original.outputs();
  const Value* named = first_output(original);
  const auto release_inputs = [&] {
    for (const Value* input : inputs) liveness_.release(input, is_needed ? 1 : 0);
  };

  const bool merges = run_.options.merge && is_needed && named && !original.as<Identity>();
  const std::uint64_t hash = merges ? CommonSubexpressions::hash_of(original.descriptor(), inputs) : 0;
  const auto common =
      merges ? common_outputs(hash, original.descriptor(), inputs, outputs.size()) : std::nullopt;
  if (common && can_stand_for_visited(*common)) {
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
      if (outputs[slot]) bind(*outputs[slot], (*common)[slot], nullptr);
    }
    if (run_.options.log) run_.made.push_back({std::string{equal_layers}, original.location()});
    has_rewrites_ = true;
    return release_inputs();
  }

  // A layer that is not needed is typed all the same, so that its errors are not hidden.
  Values own;
  own.reserve(outputs.size());
  for (const Value* output : outputs) own.push_back(output ? Assembler::add_copy(built(), *output) : nullptr);
  const Layer& copy = *Assembler::add_copy(built(), original, inputs, own);
  const bool is_typed = growing_.infer_appended();
  for (std::size_t slot = 0; slot < outputs.size(); ++slot)
    liveness_.hold(own[slot], readers_to_come(outputs[slot]));
  if (is_needed && !named) liveness_.pin(copy);
  release_inputs();
  if (merges && is_typed) subexpressions_.add(hash, copy);

  const bool is_offered = is_needed && is_typed && named;
  if (is_offered && !enclosure_) run_.nonzero_dims.learn_from(copy);
  const bool is_needed_identity = is_offered && copy.as<Identity>() && !run_.options.preserve &&
                                  needs_identity(*named, *inputs[0], copy.output());
  needed_identity_ = is_needed_identity ? &copy : nullptr;
  const auto results = is_offered ? offer(copy) : std::nullopt;
  liveness_.died.clear();
  for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
    if (own[slot])
      bind(*outputs[slot], results && (*results)[slot] ? (*results)[slot] : own[slot], own[slot]);
  }
  for (std::size_t slot = 0; slot < outputs.size(); ++slot)
    liveness_.release(own[slot], readers_to_come(outputs[slot]));
  release_held(0);
  if (results) pass_on_origins(built(), copy.name(), *results, copy.index() + 1, credited_, liveness_.died);
  has_rewrites_ = has_rewrites_ || results;
}

/// Whether the value cannot take the name or the declared type that has to survive the original.
bool Sweep::needs_identity(const Value& original, const Value& value, const Value* own_copy) const {
  const NameIs name = naming_.of(value);
  if (name == NameIs::provisional) return false;
  if (run_.options.preserve || (bindings_[original.index()].is_output && name == NameIs::fixed)) return true;
  return own_copy && own_copy->uses_declared() && (value.role() == Role::input || value.uses_declared());
}

/// False if one would need an `Identity` that the target lacks.
bool Sweep::can_stand_for_visited(const Values& values) {
  for (std::size_t slot = 0; slot < values.size(); ++slot) {
    const Value* output = visited_->output(slot);
    const Value* value = values[slot];
    if (!output || !value || !bindings_[output->index()].is_output) continue;
    const bool is_taken = naming_.of(*value) == NameIs::fixed || std::ranges::count(values, value) > 1;
    if (is_taken && !ask_target(Identity{}, {value}, 1, Demand::supported)) return false;
  }
  return true;
}

/// Lets `value` stand for `original`. For `y = Relu(Relu(x))`, with an inner `t`, that is the copy of `t`. It
/// keeps its name unless `y` is an output; if `t` is one too, an `Identity` gives it the second name. A value
/// that a pattern made takes the original's name and declared type.
void Sweep::bind(const Value& original, const Value* value, const Value* own_copy) {
  Binding& binding = bindings_[original.index()];
  const bool is_other = value != own_copy && original.role() != Role::input;
  if (is_other && needs_identity(original, *value, own_copy)) {
    const Value* named = Assembler::add_undefined(built(), original.name());
    if (original.declared()) built().declare(named, *original.declared());
    Assembler::add_layer(built(), {.descriptor = Identity{}, .inputs = {&value, 1}, .outputs = {&named, 1}});
    growing_.infer_appended();
    value = named;
  } else if (is_other) {
    const bool takes_name = binding.is_output || naming_.of(*value) == NameIs::provisional;
    const bool takes_type = takes_name || (own_copy && own_copy->uses_declared());
    if (takes_type && original.declared() && !value->uses_declared() && !value->is_declared_proven())
      built().declare(value, *original.declared());
    if (takes_name) {
      built().rename(value, original.name());
      naming_.set(*value, NameIs::inherited);
    }
  }
  if (!kin(*value).original) edit_kin(*value).original = &original;
  if (binding.is_output) naming_.set(*value, NameIs::fixed);
  binding.value = value;
  liveness_.hold(value, binding.readers);
}

/// Once all layers are visited, only the graph's outputs hold the value that stood for it so far.
void Sweep::rebind_output(const Value& output, const Value* value) {
  const Value* earlier = bindings_[output.index()].value;
  const bool has_its_name = earlier->name() == output.name() && earlier->role() != Role::input;
  if (value == earlier && earlier->name() == output.name()) return naming_.set(*value, NameIs::fixed);
  if (has_its_name) naming_.take_name_from(*earlier);
  bind(output, value, value->name() == output.name() ? value : nullptr);
  liveness_.release(earlier, static_cast<std::uint32_t>(std::ranges::count(original_.outputs(), &output)));
}

void Sweep::add_outputs() {
  visited_ = nullptr;
  std::vector<bool> is_done(original_.values().size());
  for (const Value* original : original_.outputs()) {
    const Value* value = counterpart(original);
    naming_.base = original->name();
    if (is_done[original->index()]) {
      // It is an output twice.
    } else if (run_.translation) {
      rebind_output(*original, enclosure_ ? restored(*original, value)
                                          : run_.translation->output(rewriter_, *original, value));
    } else if (value->role() == Role::formula) {
      // No layer need read it, so this is how patterns get to see it.
      const Value* made = rewriter_.add(Identity{}, {value});
      const bool is_computed = made->role() != Role::formula && !made_by<Identity>(made);
      if (is_computed) rebind_output(*original, made);
      has_rewrites_ = has_rewrites_ || is_computed;
    } else if (const auto* later = later_equals_.find(value); later && value->name() == original->name()) {
      if (naming_.of(**later) == NameIs::provisional && liveness_.is_alive(*(*later)->producer()))
        rebind_output(*original, *later);
    }
    release_held(0);
    is_done[original->index()] = true;
    built().add_output(bindings_[original->index()].value);
  }
}

/// A size that a dead layer measured or was given may now come from another axis of the same name.
void Sweep::note_equal_axes(std::span<const Layer* const> dead) {
  detail::FlatMap<std::string, std::size_t> axes;
  for (const Value* input : run_.model.inputs()) {
    for (const Dim& size : input->shape()) {
      for (const Symbol* symbol : size.symbols()) ++axes[symbol->name];
    }
  }
  if (std::ranges::none_of(axes, [](const auto& entry) { return entry.second > 1; })) return;
  const auto is_shared = [&](const Dim& size) {
    return !size.is_constant() && std::ranges::any_of(size.symbols(), [&](const Symbol* symbol) {
      return axes.contains(symbol->name) && *axes.find(symbol->name) > 1;
    });
  };
  const auto rests_on_names = [&](const Layer* layer) {
    const DataUse use = layer->descriptor().traits().use;
    const bool takes_sizes = use == DataUse::shape_only || layer->as<Reshape>() || layer->as<Expand>();
    return takes_sizes && std::ranges::any_of(layer->input(0)->shape(), is_shared);
  };
  if (std::ranges::any_of(dead, rests_on_names)) growing_.assume(std::string{equal_names_assumption});
}

Sweep::Result Sweep::finish() {
  std::vector<const Layer*> dead;
  std::ranges::copy_if(graph().layers(), std::back_inserter(dead),
                       [&](const Layer* layer) { return !liveness_.is_alive(*layer); });
  Values unread;
  std::ranges::copy_if(graph().values(), std::back_inserter(unread), [&](const Value* value) {
    return !value->producer() && naming_.of(*value) != NameIs::fixed && liveness_.readers(*value) == 0;
  });

  if (!dead.empty()) note_equal_axes(dead);
  Graph result = std::move(growing_).finish();
  Assembler::inherit_assumptions(result, result);
  if (!dead.empty()) result.erase(dead);
  const bool has_erasures = !dead.empty() || !unread.empty();
  for (const auto& [constant, input] : borrowed_) {
    result.replace_uses(constant, input);
    unread.push_back(constant);
  }
  if (!unread.empty()) Assembler::erase_values(result, unread);
  for (std::size_t i = 0; i < original_.inputs().size(); ++i) {
    if (const Tensor* fallback = original_.inputs()[i]->tensor())
      Assembler::define_constant(result, result.inputs()[i], *fallback);
  }
  return {std::move(result), has_rewrites_, has_erasures};
}

}  // namespace strata::rewriting
