#include "rewriter/sweep.hpp"

#include <algorithm>

#include "strata/layers/elementwise.hpp"
#include "strata/layers/reshaping.hpp"

namespace strata::rewriting {

using detail::Assembler;

namespace {

/// More than any fusion replaces. Without a limit, merging a long chain link by link would be quadratic.
constexpr std::size_t most_origins = 128;

const Value* first_output(const Layer& layer) {
  const auto found =
      std::ranges::find_if(layer.outputs(), [](const Value* value) { return value != nullptr; });
  return found == layer.outputs().end() ? nullptr : *found;
}

}  // namespace

Sweep::Sweep(Run& run, const Graph& original, detail::Premises premises)
    : run_(run), original_(original), growing_(original, premises) {}

Sweep::Sweep(Enclosure& enclosure, const Graph& original)
    : run_(enclosure.sweep.run_),
      original_(original),
      enclosure_(&enclosure),
      growing_(enclosure.sweep.growing_, original) {}

std::optional<Sweep::Result> Sweep::run() && {
  const bool tolerates_errors = run_.options.preserve;
  if (!graph().ok() && !tolerates_errors) return std::nullopt;
  Assembler::reserve(built(), original_.layers().size(), original_.values().size());
  if (run_.options.merge) twins_.reserve(original_.layers().size());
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

Sweep::State& Sweep::edit(const Value& value) {
  if (value.index() >= states_.size()) states_.resize(std::max(2 * value.index(), bindings_.size()) + 1);
  return states_[value.index()];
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
    if (input->tensor() && input->declared()) built().declare(copy, *input->declared());
    edit(*copy).has_fixed_name = true;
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
  const Value** twin = nullptr;
  if (run_.options.merge && original->role() == Role::constant && !binding.is_output && binding.readers > 0)
    twin = &constants_[EqualTensors::identity(run_.tensors.first_like(*original->tensor()))];
  if (twin && *twin) {
    bind(*original, *twin, nullptr);
  } else {
    const Value* copy = Assembler::add_copy(built(), *original);
    if (twin) *twin = copy;
    growing_.infer_appended();
    bind(*original, copy, copy);
  }
  return binding.value;
}

const Layer& Sweep::append_copy(const Layer& original, const Values& inputs) {
  Values outputs;
  outputs.reserve(original.outputs().size());
  for (const Value* output : original.outputs())
    outputs.push_back(output ? Assembler::add_copy(built(), *output) : nullptr);
  return *Assembler::add_copy(built(), original, inputs, outputs);
}

void Sweep::visit(const Layer& original, bool is_needed) {
  const std::span outputs = original.outputs();
  const Value* named = first_output(original);
  visited_ = &original;
  base_name_ = named ? named->name() : original.name();
  Values inputs;
  inputs.reserve(original.inputs().size());
  for (const Value* input : original.inputs()) inputs.push_back(counterpart(input));
  const auto release_inputs = [&] {
    for (const Value* input : inputs) liveness_.release(input, is_needed ? 1 : 0);
  };

  const bool merges = run_.options.merge && is_needed && named && !original.as<Identity>();
  const std::uint64_t hash = merges ? CommonSubexpressions::hash_of(original.descriptor(), inputs) : 0;
  if (const auto twin =
          merges ? twin_outputs(hash, original.descriptor(), inputs, outputs.size()) : std::nullopt) {
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
      if (outputs[slot]) bind(*outputs[slot], (*twin)[slot], nullptr);
    }
    if (run_.options.log) run_.made.push_back({std::string{equal_layers}, original.location()});
    has_rewrites_ = true;
    return release_inputs();
  }

  // A layer that is not needed is typed all the same, so that its errors are not hidden.
  const Layer& copy = append_copy(original, inputs);
  const bool is_typed = growing_.infer_appended();
  const auto readers_of = [&](std::size_t slot) {
    return outputs[slot] ? bindings_[outputs[slot]->index()].readers : 0;
  };
  for (std::size_t slot = 0; slot < outputs.size(); ++slot)
    liveness_.hold(copy.output(slot), readers_of(slot));
  if (is_needed && !named) liveness_.pin(copy);
  release_inputs();
  if (merges && is_typed) twins_.add(hash, copy);

  const bool is_offered = is_needed && is_typed && named;
  const bool is_needed_identity = is_offered && copy.as<Identity>() && !run_.options.preserve &&
                                  needs_identity(*named, *inputs[0], copy.output());
  needed_identity_ = is_needed_identity ? &copy : nullptr;
  const auto results = is_offered ? offer(copy) : std::nullopt;
  liveness_.died.clear();
  for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
    const Value* own = copy.output(slot);
    if (own) bind(*outputs[slot], results && (*results)[slot] ? (*results)[slot] : own, own);
  }
  for (std::size_t slot = 0; slot < outputs.size(); ++slot)
    liveness_.release(copy.output(slot), readers_of(slot));
  release_held(0);
  if (results) pass_on_origins(copy, *results);
  has_rewrites_ = has_rewrites_ || results;
}

/// Whether the value cannot take the name or the declared type that has to survive the original.
bool Sweep::needs_identity(const Value& original, const Value& value, const Value* own_copy) const {
  const State known = state(value);
  if (known.is_nameless) return false;
  if (run_.options.preserve || (bindings_[original.index()].is_output && known.has_fixed_name)) return true;
  return own_copy && own_copy->uses_declared() && (value.role() == Role::input || value.uses_declared());
}

void Sweep::bind(const Value& original, const Value* value, const Value* own_copy) {
  Binding& binding = bindings_[original.index()];
  if (value != own_copy && original.role() != Role::input && needs_identity(original, *value, own_copy)) {
    const Value* named = Assembler::add_undefined(built(), original.name());
    if (original.declared()) built().declare(named, *original.declared());
    Assembler::add_layer(built(), {.descriptor = Identity{}, .inputs = {&value, 1}, .outputs = {&named, 1}});
    growing_.infer_appended();
    value = named;
  } else if (value != own_copy && original.role() != Role::input) {
    const bool takes_name = binding.is_output || state(*value).is_nameless;
    if (takes_name) built().rename(value, original.name());
    const bool takes_type = takes_name || (own_copy && own_copy->uses_declared());
    if (takes_type && original.declared() && !value->uses_declared())
      built().declare(value, *original.declared());
    edit(*value).is_nameless = false;
  }
  State& known = edit(*value);
  if (!known.original) known.original = &original;
  known.has_fixed_name = known.has_fixed_name || binding.is_output;
  binding.value = value;
  liveness_.hold(value, binding.readers);
}

bool Sweep::has_one_use(const Value& value) const {
  const auto reads_elements = [](const Layer* reader) {
    return reader->descriptor().traits().use != DataUse::shape_only;
  };
  const State known = state(value);
  return known.original && !known.has_fixed_name &&
         std::ranges::count_if(known.original->consumers(), reads_elements) == 1;
}

/// The new layer that does the work for a result. Those that only arrange what it makes come from no node.
const Layer& Sweep::heir_behind(const Value& result, const Layer& root) {
  for (const Layer* layer = result.producer();;) {
    const bool moves = layer->as<Transpose>() || layer->descriptor().traits().use == DataUse::view;
    const Value* data = moves ? layer->input(0) : layer->as<Where>() ? layer->input(2) : nullptr;
    const Layer* maker = data ? data->producer() : nullptr;
    if (!maker || maker->index() <= root.index() || !layer->op_type().empty()) return *layer;
    Assembler::relabel(built(), layer, layer->name(), {});
    layer = maker;
  }
}

/// The new layer that makes the first result takes the root's name, and the origins of all that died with it.
void Sweep::pass_on_origins(const Layer& root, const Values& results) {
  const auto is_new = [&](const Value* value) {
    return value && value->producer() && value->producer()->index() > root.index();
  };
  const auto result = std::ranges::find_if(results, is_new);
  if (result == results.end()) return;
  const Layer& heir = heir_behind(**result, root);
  const std::span own = Assembler::origins(heir);
  std::vector<detail::Origin> origins(own.begin(), own.end());
  for (const Layer* dead : liveness_.died) {
    for (const detail::Origin& origin : Assembler::origins(*dead)) {
      const auto is_same = [&](const detail::Origin& other) {
        return other.node.data() == origin.node.data();
      };
      if (origins.size() < most_origins && std::ranges::none_of(origins, is_same)) origins.push_back(origin);
    }
  }
  Assembler::relabel(built(), &heir, heir.op_type().empty() ? root.name() : heir.name(), origins);
}

void Sweep::prefer_later_equal(const Value& output) {
  const Value* earlier = bindings_[output.index()].value;
  const Value* later = state(*earlier).later_equal;
  if (!later || !state(*later).is_nameless || !liveness_.is_alive(*later->producer()) ||
      earlier->name() != output.name())
    return;
  built().rename(earlier, run_.names.make(output.name(), earlier->producer()->kind()));
  edit(*earlier).has_fixed_name = false;
  bind(output, later, nullptr);
  liveness_.release(earlier, static_cast<std::uint32_t>(std::ranges::count(original_.outputs(), &output)));
}

void Sweep::add_outputs() {
  visited_ = nullptr;
  for (const Value* original : original_.outputs()) {
    const Value* value = counterpart(original);
    Binding& binding = bindings_[original->index()];
    if (value->role() == Role::formula) {
      // No layer need read it, so this is how patterns get to see it.
      base_name_ = original->name();
      const Value* made = rewriter_.add(Identity{}, {value});
      if (made->role() != Role::formula && (!made->producer() || !made->producer()->as<Identity>())) {
        edit(*value).has_fixed_name = false;
        bind(*original, made, nullptr);
        const auto slots = std::ranges::count(original_.outputs(), original);
        liveness_.release(value, static_cast<std::uint32_t>(slots));
        has_rewrites_ = true;
      }
      release_held(0);
    }
    prefer_later_equal(*original);
    built().add_output(binding.value);
  }
}

Sweep::Result Sweep::finish() {
  std::vector<const Layer*> dead;
  std::ranges::copy_if(graph().layers(), std::back_inserter(dead),
                       [&](const Layer* layer) { return !liveness_.is_alive(*layer); });
  Values unread;
  std::ranges::copy_if(graph().values(), std::back_inserter(unread), [&](const Value* value) {
    return !value->producer() && !state(*value).has_fixed_name && liveness_.readers(*value) == 0;
  });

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
