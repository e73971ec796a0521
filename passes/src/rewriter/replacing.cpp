// The part of a sweep that adds layers and runs patterns.

#include <algorithm>
#include <utility>

#include "rewriter/rounding.hpp"
#include "rewriter/sweep.hpp"
#include "strata/layers/opaque.hpp"

namespace strata::rewriting {

using detail::Assembler;

namespace {

/// Patterns at work inside each other. Inlining branches takes one for each level of nesting.
constexpr std::size_t deepest_patterns = 2 * limits::nesting;

/// A bug in a pattern.
struct FaultyRewrite : Fault {
  using Fault::Fault;
};

Support meets(Demand demand, const Target& target, const Layer& layer) {
  Support support = target.supports(layer);
  return support && demand == Demand::preferred ? target.prefers(layer) : support;
}

bool could_be_equal(const Type& a, const Type& b) {
  if (a == b || !a.is_tensor() || !b.is_tensor())
    return a.is_tensor() == b.is_tensor() || a == Type{} || b == Type{};
  if (a.dtype() != b.dtype() && a.dtype() != DataType::undefined && b.dtype() != DataType::undefined)
    return false;
  return !a.shape().has_rank() || !b.shape().has_rank() ||
         std::ranges::equal(a.shape(), b.shape(),
                            [](const Dim& x, const Dim& y) { return x == y || !equal(x, y).is_false(); });
}

}  // namespace

bool Sweep::is_at_hand(const Value& value) const {
  const Layer* producer = value.producer();
  if (!producer) return true;
  return liveness_.is_alive(*producer) && !kin(value).successor &&
         std::ranges::find(attempts_, producer, &Attempt::root) == attempts_.end();
}

bool Sweep::makes_output(const Layer& root) const {
  const auto is_output = [&](const Value* output) { return output && bindings_[output->index()].is_output; };
  return visited_ && attempts_.front().root == &root && std::ranges::any_of(visited_->outputs(), is_output);
}

bool Sweep::rounding_matters() {
  if (!visited_) return false;
  if (!rounding_matters_)
    rounding_matters_ = where_rounding_matters(original_, outer() && outer()->rounding_matters());
  return (*rounding_matters_)[visited_->index()];
}

const Value* Sweep::add_constant(const Tensor& tensor) {
  const Value** equal =
      run_.options.merge ? &constants_[EqualTensors::identity(run_.tensors.first_like(tensor))] : nullptr;
  if (equal && *equal) return *equal;
  const Value* value = naming_.new_value("constant");
  Assembler::define_constant(built(), value, tensor);
  if (equal) *equal = value;
  return value;
}

const Layer* Sweep::append(const Descriptor& descriptor, const Values& inputs, const Values& outputs,
                           std::vector<Graph> subgraphs) {
  detail::LayerParts parts{
      .descriptor = descriptor, .inputs = inputs, .outputs = outputs, .subgraphs = std::move(subgraphs)};
  if (visited_) {
    parts.path = Assembler::keep(built(), visited_->location().path);
    parts.origins = Assembler::origins(*visited_);
  }
  return Assembler::add_layer(built(), std::move(parts));
}

Values Sweep::add(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
                  std::vector<Graph> subgraphs) {
  return place(descriptor, inputs, outputs, [&] {
    Values slots(outputs);
    std::ranges::generate(slots, [&] { return naming_.new_value(descriptor.kind()); });
    return append(descriptor, inputs, slots, std::move(subgraphs));
  });
}

Values Sweep::add_copy(const Layer& layer, const Values& inputs) {
  return place(layer.descriptor(), inputs, layer.outputs().size(), [&] {
    // A layer of another graph, such as a branch, keeps its values' names as labels.
    const bool is_own = layer.index() < graph().layers().size() && graph().layers()[layer.index()] == &layer;
    const auto same_type = [](const Value* a, const Value* b) {
      return a == b || (a && b && a->type() == b->type());
    };
    const bool is_inlined = !is_own && &layer != visited_;
    const bool declarations_hold = is_inlined || std::ranges::equal(inputs, layer.inputs(), same_type);
    Values slots;
    for (const Value* output : layer.outputs()) {
      slots.push_back(output ? naming_.new_value(is_inlined ? output->name() : layer.kind()) : nullptr);
      if (!output || !output->declared() || !declarations_hold) continue;
      output->is_declared_proven() ? Assembler::declare_proven(built(), slots.back(), *output->declared())
                                   : built().declare(slots.back(), *output->declared());
    }
    return Assembler::add_copy(built(), layer, inputs, slots);
  });
}

std::optional<Values> Sweep::common_outputs(std::uint64_t hash, const Descriptor& descriptor,
                                            const Values& inputs, std::size_t outputs) {
  const Layer* equal = subexpressions_.find(hash, descriptor, inputs);
  if (!equal || equal->outputs().size() != outputs) return std::nullopt;
  Values found;
  for (const Value* output : equal->outputs()) {
    found.push_back(output ? kin(*output).successor.value_or(output) : nullptr);
    // What replaced it there may round otherwise.
    if (!found.back() || (found.back() != output && rounding_matters())) return std::nullopt;
  }
  return found;
}

void Sweep::undo(const detail::GrowingGraph::Mark& mark) {
  for (const Value* value : graph().values().subspan(mark.values)) naming_.set(*value, NameIs::inherited);
  growing_.undo(mark);
}

Values Sweep::place(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
                    const std::function<const Layer*()>& append) {
  const std::uint64_t hash = run_.options.merge ? CommonSubexpressions::hash_of(descriptor, inputs) : 0;
  const auto hold = [&](const Values& values) {
    for (const Value* value : values) liveness_.hold(held_.emplace_back(value));
    return values;
  };
  if (const auto common = common_outputs(hash, descriptor, inputs, outputs)) return hold(*common);

  growing_.infer_appended();
  const auto mark = growing_.mark();
  const Layer& layer = *append();
  if (!growing_.infer_appended()) {
    const Diagnostic error = graph().diagnostics().back();
    undo(mark);
    throw FaultyRewrite(error.code, "a new {} would be faulty: {}", descriptor.kind(), error.message);
  }
  if (run_.options.merge) subexpressions_.add(hash, layer);
  const std::size_t first_held = held_.size();
  Values own = hold({layer.outputs().begin(), layer.outputs().end()});
  const auto results = offer(layer);
  if (!results) return own;
  hold(*results);
  for (const Value*& value : std::span{held_}.subspan(first_held, own.size()))
    liveness_.release(std::exchange(value, nullptr));
  return *results;
}

Support Sweep::ask_target(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
                          Demand demand) {
  growing_.infer_appended();
  const auto mark = growing_.mark();
  Values slots(outputs);
  std::ranges::generate(slots, [&] { return Assembler::add_undefined(built(), naming_.base); });
  const Layer& trial = *append(descriptor, inputs, slots, {});
  Support answer = growing_.infer_appended() ? meets(demand, run_.target(), trial)
                                             : Support::no("{}", graph().diagnostics().back().message);
  undo(mark);
  return answer;
}

void Sweep::release_held(std::size_t kept) {
  for (; held_.size() > kept; held_.pop_back()) liveness_.release(held_.back());
}

std::optional<Values> Sweep::offer(const Layer& root) {
  if (attempts_.size() == deepest_patterns)
    throw std::logic_error(text("the pattern '{}' rewrites without end", attempts_.back().pattern->name));
  std::optional<Values> results;
  std::optional<bool> is_supported;
  for (const Pattern* pattern : run_.patterns_for(root.kind())) {
    if (pattern->demand == Demand::legalized) {
      if (!is_supported) is_supported = run_.target().supports(root).supported;
      if (*is_supported) continue;
    }
    results = attempt(*pattern, root);
    if (results) break;
  }
  if (!results && !root.subgraphs().empty()) results = rewrite_subgraphs(root);
  for (std::size_t slot = 0; results && slot < root.outputs().size(); ++slot) {
    const Value* result = (*results)[slot];
    if (!root.output(slot) || root.output(slot) == result) continue;
    edit_kin(*root.output(slot)).successor = result;
    if (result && !kin(*result).predecessor) edit_kin(*result).predecessor = root.output(slot);
  }
  return results;
}

std::optional<Values> Sweep::attempt(const Pattern& pattern, const Layer& root) {
  const std::size_t held = held_.size();
  const std::size_t logged = run_.made.size();
  const std::size_t depth = attempts_.size();
  const std::size_t first_new = graph().layers().size();
  attempts_.push_back({&root, &pattern});
  Values avoided = materializer_.avoided;
  Values results;
  const auto decline = [&](std::string_view reason, const auto&... arguments) {
    attempts_.resize(depth + 1);
    results = rewriter_.decline(reason, arguments...).values;
  };
  try {
    results = pattern.rewrite(rewriter_, root).values;
    if (!results.empty()) results.resize(root.outputs().size());
    if (std::ranges::equal(results, root.outputs())) results.clear();
    if (&root == needed_identity_ && !results.empty() && results.front() == root.input(0)) results.clear();
    // A translation is offered the original, whose types it may change.
    if (!results.empty() && &root != visited_) check_types(root, results);
  } catch (const FaultyRewrite& fault) {
    if (run_.options.check_patterns || pattern.is_checked)
      throw std::logic_error(text("the pattern '{}' at {}: {}", pattern.name, place_of_root(), fault.what()));
    decline("{}", fault.what());
  } catch (const Fault& fault) {
    decline("{}", fault.what());
  } catch (const Decline& reason) {
    decline("{}", reason.what());
  }
  if (!results.empty() && pattern.changes_rounding && rounding_matters())
    decline("a later step would magnify the change in rounding");
  if (!results.empty() && depth == 0 && visited_ && !can_stand_for_visited(results))
    decline("an output would need an Identity that {} lacks", run_.target().name());
  if (!results.empty() && &root != visited_) type_unknown_operators(root, results, first_new);
  if (!results.empty() && run_.options.target && pattern.demand != Demand::none) {
    const std::vector<const Layer*> layers = new_layers(results, first_new);
    if (const Support support = check_target(root, layers, pattern.demand); !support) {
      decline("{}", support.reason);
    } else {
      for (const Layer* layer : layers) {
        if (bool* is_discarded = is_discarded_.find(layer)) *is_discarded = false;
      }
    }
  }
  materializer_.avoided = std::move(avoided);
  attempts_.resize(depth + 1);  // The pattern may have caught what one inside it threw.
  const Layer* credited = attempts_.back().credited;
  attempts_.pop_back();
  if (results.empty()) {
    for (const Layer* layer : graph().layers().subspan(first_new)) is_discarded_[layer] = true;
    release_held(held);
    run_.made.resize(logged);
    return std::nullopt;
  }
  credited_ = credited;
  if (run_.options.log)
    run_.made.insert(run_.made.begin() + static_cast<std::ptrdiff_t>(logged),
                     {pattern.name, place_of_root()});
  return results;
}

void Sweep::check_types(const Layer& root, const Values& results) const {
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    const Value* output = root.output(slot);
    const Value* result = results[slot];
    if (output && !result && liveness_.readers(*output) > 0)
      throw Decline("nothing would stand for {}", *output);
    if (result && (result->index() >= graph().values().size() || graph().values()[result->index()] != result))
      throw std::invalid_argument("a pattern returned a value of another graph");
    if (output && result && !could_be_equal(output->type(), result->type()))
      throw FaultyRewrite(Code::shape_mismatch, "{} would become a {}", *output, result->type());
  }
}

/// An operator without a rule takes the types of what it replaces, so that no later shape is lost.
void Sweep::type_unknown_operators(const Layer& root, const Values& results, std::size_t first_new) {
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    const Layer* unknown = made_by<Opaque>(results[slot]);
    const Value* output = root.output(slot);
    if (!unknown || !output || unknown->index() < first_new || results[slot]->declared()) continue;
    if (output->type().innermost().shape().has_rank()) {
      growing_.give_type(*results[slot], output->type());
    } else {
      // Past another such operator, only the original knows the shape, and only from what is declared.
      const Value* original = attempts_.size() == 1 && visited_ ? visited_->output(slot) : nullptr;
      const auto unless_made_up = [](const Dim& dim) { return dim.follows_from_inputs() ? dim : Dim{}; };
      built().declare(results[slot], (original ? original : output)->type().map_dims(unless_made_up));
    }
  }
}

/// The layers that the results would bring into the graph, the last first.
std::vector<const Layer*> Sweep::new_layers(const Values& results, std::size_t first_new) const {
  std::vector<const Layer*> layers;
  detail::FlatSet<const Layer*> seen;
  const auto need = [&](const Value* value) {
    const Layer* maker = value ? value->producer() : nullptr;
    if (!maker) return;
    const bool* is_discarded = is_discarded_.find(maker);
    const bool is_new = maker->index() >= first_new || (is_discarded && *is_discarded);
    if (is_new && seen.insert(maker)) layers.push_back(maker);
  };
  std::ranges::for_each(results, need);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t next = 0; next < layers.size(); ++next)
    std::ranges::for_each(layers[next]->inputs(), need);
  std::ranges::sort(layers, std::greater{}, &Layer::index);
  return layers;
}

Support Sweep::check_target(const Layer& root, std::span<const Layer* const> layers, Demand demand) const {
  const Target& target = *run_.options.target;
  for (const Layer* layer : layers) {
    if (const Support support = meets(demand, target, *layer); !support) {
      const bool is_no_worse = demand == Demand::no_worse && !target.supports(root);
      return is_no_worse ? Support::yes() : support;
    }
  }
  return Support::yes();
}

Location Sweep::place_of_root() const {
  return visited_ ? visited_->location() : Location{std::string{naming_.base}};
}

}  // namespace strata::rewriting
