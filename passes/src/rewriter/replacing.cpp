// The part of a sweep that adds layers and runs patterns.

#include <algorithm>
#include <utility>

#include "rewriter/sweep.hpp"

namespace strata::rewriting {

using detail::Assembler;

namespace {

/// Patterns at work inside each other. Inlining branches takes one for each level of nesting.
constexpr std::size_t deepest_patterns = 2 * limits::nesting;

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
  return liveness_.is_alive(*producer) && !state(value).is_replaced &&
         std::ranges::none_of(roots_, [&](const auto& root) { return root.first == producer; });
}

bool Sweep::makes_output(const Layer& root) const {
  const auto is_output = [&](const Value* output) { return output && bindings_[output->index()].is_output; };
  return visited_ && roots_.front().first == &root && std::ranges::any_of(visited_->outputs(), is_output);
}

const Value* Sweep::new_value(std::string_view label) {
  const Value* value = Assembler::add_undefined(built(), run_.names.make(base_name_, label));
  edit(*value).is_nameless = true;
  return value;
}

const Value* Sweep::add_constant(const Tensor& tensor) {
  const Value** twin =
      run_.options.merge ? &constants_[EqualTensors::identity(run_.tensors.first_like(tensor))] : nullptr;
  if (twin && *twin) return *twin;
  const Value* value = new_value("constant");
  Assembler::define_constant(built(), value, tensor);
  if (twin) *twin = value;
  return value;
}

const Value* Sweep::add_formula(const Type& type, const Dims& elements) {
  const Value* value = built().add_formula(run_.names.make(base_name_, "formula"), type, elements);
  edit(*value).is_nameless = true;
  return value;
}

Values Sweep::add(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
                  std::vector<Graph> subgraphs) {
  return place(descriptor, inputs, outputs, [&] {
    Values slots(outputs);
    std::ranges::generate(slots, [&] { return new_value(descriptor.kind()); });
    detail::LayerParts parts{
        .descriptor = descriptor, .inputs = inputs, .outputs = slots, .subgraphs = std::move(subgraphs)};
    if (visited_) {
      parts.path = Assembler::keep(built(), visited_->location().path);
      parts.origins = Assembler::origins(*visited_);
    }
    return Assembler::add_layer(built(), std::move(parts));
  });
}

Values Sweep::add_copy(const Layer& layer, const Values& inputs) {
  return place(layer.descriptor(), inputs, layer.outputs().size(), [&] {
    // A layer of another graph, such as a branch, keeps its values' names as labels.
    const bool is_own = layer.index() < graph().layers().size() && graph().layers()[layer.index()] == &layer;
    const auto same_type = [](const Value* a, const Value* b) {
      return a == b || (a && b && a->type() == b->type());
    };
    const bool declarations_hold = !is_own || std::ranges::equal(inputs, layer.inputs(), same_type);
    Values slots;
    for (const Value* output : layer.outputs()) {
      slots.push_back(output ? new_value(is_own ? layer.kind() : output->name()) : nullptr);
      if (output && output->declared() && declarations_hold)
        built().declare(slots.back(), *output->declared());
    }
    return Assembler::add_copy(built(), layer, inputs, slots);
  });
}

std::optional<Values> Sweep::twin_outputs(std::uint64_t hash, const Descriptor& descriptor,
                                          const Values& inputs, std::size_t outputs) const {
  const Layer* twin = twins_.find(hash, descriptor, inputs);
  if (!twin || twin->outputs().size() != outputs) return std::nullopt;
  Values found;
  for (const Value* output : twin->outputs()) {
    found.push_back(output && state(*output).is_replaced ? state(*output).successor : output);
    if (!found.back()) return std::nullopt;
  }
  return found;
}

Values Sweep::place(const Descriptor& descriptor, const Values& inputs, std::size_t outputs,
                    const std::function<const Layer*()>& append) {
  const std::uint64_t hash = run_.options.merge ? CommonSubexpressions::hash_of(descriptor, inputs) : 0;
  const auto hold = [&](const Values& values) {
    for (const Value* value : values) liveness_.hold(held_.emplace_back(value));
    return values;
  };
  if (const auto twin = twin_outputs(hash, descriptor, inputs, outputs)) return hold(*twin);

  growing_.infer_appended();
  const auto mark = growing_.mark();
  const Layer& layer = *append();
  if (!growing_.infer_appended()) {
    const Diagnostic error = graph().diagnostics().back();
    for (const Value* output : layer.outputs()) {
      if (output) edit(*output) = {};
    }
    growing_.undo(mark);
    throw Fault(error.code, "a new {} would be faulty: {}", descriptor.kind(), error.message);
  }
  if (run_.options.merge) twins_.add(hash, layer);
  const std::size_t first_held = held_.size();
  Values own = hold({layer.outputs().begin(), layer.outputs().end()});
  const auto results = offer(layer);
  if (!results) return own;
  hold(*results);
  for (const Value*& value : std::span{held_}.subspan(first_held, own.size()))
    liveness_.release(std::exchange(value, nullptr));
  return *results;
}

void Sweep::release_held(std::size_t kept) {
  for (; held_.size() > kept; held_.pop_back()) liveness_.release(held_.back());
}

std::optional<Values> Sweep::offer(const Layer& root) {
  if (roots_.size() == deepest_patterns)
    throw std::logic_error(text("the pattern '{}' rewrites without end", roots_.back().second->name));
  std::optional<Values> results;
  for (const Pattern* pattern : run_.patterns_for(root.kind())) {
    results = attempt(*pattern, root);
    if (results) break;
  }
  if (!results && !root.subgraphs().empty()) results = rewrite_subgraphs(root);
  for (std::size_t slot = 0; results && slot < root.outputs().size(); ++slot) {
    if (!root.output(slot) || root.output(slot) == (*results)[slot]) continue;
    edit(*root.output(slot)).is_replaced = true;
    const Value* result = edit(*root.output(slot)).successor = (*results)[slot];
    if (result && !predecessor_of(*result)) edit(*result).predecessor = root.output(slot);
  }
  return results;
}

std::optional<Values> Sweep::attempt(const Pattern& pattern, const Layer& root) {
  const std::size_t held = held_.size();
  const std::size_t logged = run_.made.size();
  const std::size_t depth = roots_.size();
  roots_.emplace_back(&root, &pattern);
  Values results;
  try {
    results = pattern.rewrite(rewriter_, root).values;
    if (!results.empty()) {
      results.resize(root.outputs().size());
      check(root, results);
    }
  } catch (const Fault& fault) {
    roots_.resize(depth + 1);
    results = rewriter_.decline("{}", fault.what()).values;
  }
  roots_.pop_back();
  if (results.empty() || std::ranges::equal(results, root.outputs()) ||
      (&root == needed_identity_ && results.front() == root.input(0))) {
    release_held(held);
    run_.made.resize(logged);
    return std::nullopt;
  }
  if (run_.options.log)
    run_.made.insert(run_.made.begin() + static_cast<std::ptrdiff_t>(logged),
                     {pattern.name, place_of_root()});
  return results;
}

void Sweep::check(const Layer& root, const Values& results) const {
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    const Value* output = root.output(slot);
    const Value* result = results[slot];
    if (output && !result && liveness_.readers(*output) > 0)
      throw Fault(Code::arity, "nothing would stand for {}", *output);
    if (result && (result->index() >= graph().values().size() || graph().values()[result->index()] != result))
      throw std::invalid_argument("a pattern returned a value of another graph");
    if (output && result && !could_be_equal(output->type(), result->type()))
      throw Fault(Code::shape_mismatch, "{} would become a {}", *output, result->type());
  }
}

Location Sweep::place_of_root() const {
  return visited_ ? visited_->location() : Location{std::string{base_name_}};
}

}  // namespace strata::rewriting
