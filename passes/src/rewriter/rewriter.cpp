#include "strata/passes/rewriter.hpp"

#include <algorithm>

#include "rewriter/sweep.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"

namespace strata {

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
        made[original->index()] = original->tensor() ? constant(*original->tensor())
                                                     : formula(original->type(), *known_integers(original));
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

const Value* Rewriter::shared_constant(const Tensor& tensor) {
  rewriting::Sweep* outer = sweep_.outer();
  return outer ? sweep_.capture(outer->rewriter_.shared_constant(tensor)) : constant(tensor);
}

const Value* Rewriter::scalar(double number, DataType dtype) {
  if (!is_number(dtype)) throw Decline("no {} constant can be made", dtype);
  return constant(tensor_of(dtype, Shape::scalar(), std::vector{number}));
}

const Value* Rewriter::formula(const Type& type, const Dims& elements) {
  return sweep_.naming_.new_formula(type, elements);
}

const Value* Rewriter::integers(const Dims& entries) { return sweep_.materializer().materialize({entries}); }
const Value* Rewriter::integer(const Dim& size) { return sweep_.materializer().materialize({{size}, true}); }

void Rewriter::do_without(Values tensors) { sweep_.materializer().avoided = std::move(tensors); }
bool Rewriter::may_be_zero(const Dim& size) { return sweep_.run_.nonzero_dims.may_be_zero(size); }

std::size_t Rewriter::readers(const Value* value) const {
  return value ? sweep_.liveness_.readers(*value) : 0;
}

bool Rewriter::has_one_use(const Value& value) const {
  const auto reads_elements = [](const Layer* reader) {
    return reader->descriptor().traits().use != DataUse::shape_only;
  };
  const Value* original = original_of(value);
  return original && sweep_.naming_.of(value) != rewriting::NameIs::fixed &&
         std::ranges::count_if(original->consumers(), reads_elements) == 1;
}

const Value* Rewriter::original_of(const Value& value) const { return sweep_.kin(value).original; }
const Value* Rewriter::predecessor_of(const Value& value) const { return sweep_.kin(value).predecessor; }
const Graph& Rewriter::model() const { return sweep_.run_.model; }
bool Rewriter::merges() const { return sweep_.run_.options.merge; }
bool Rewriter::rounding_matters() { return sweep_.rounding_matters(); }

Support Rewriter::supports(const Descriptor& descriptor, const Values& inputs, std::size_t outputs) {
  return sweep_.ask_target(descriptor, inputs, outputs, Demand::supported);
}

Support Rewriter::prefers(const Descriptor& descriptor, const Values& inputs, std::size_t outputs) {
  return sweep_.ask_target(descriptor, inputs, outputs, Demand::preferred);
}

bool Rewriter::may_grow(std::int64_t bytes) { return sweep_.run_.growth_budget().permits(bytes); }
void Rewriter::grow(std::int64_t bytes) { sweep_.run_.growth_budget().spend(bytes); }

void Rewriter::note_equal(const Value& earlier, const Value& later) {
  sweep_.later_equals_[&earlier] = &later;
}
void Rewriter::credit(const Layer& layer) { sweep_.attempts_.back().credited = &layer; }
void Rewriter::assume(std::string assumption) { sweep_.growing_.assume(std::move(assumption)); }

bool Rewriter::is_logging() const { return sweep_.run_.options.log != nullptr; }

void Rewriter::log_reason(std::string reason) {
  sweep_.run_.declined.push_back(
      {sweep_.attempts_.back().pattern->name, sweep_.place_of_root(), std::move(reason)});
}

std::string to_string(const Rewrite& rewrite) {
  const auto& [pattern, location, reason] = rewrite;
  return printable(reason.empty() ? text("{} at {}", pattern, location)
                                  : text("declined {} at {}: {}", pattern, location, reason));
}

const Layer* private_maker(const Rewriter& r, const Value* value) {
  const Layer* layer = value ? value->producer() : nullptr;
  const auto is_unread = [&](const Value* output) { return r.readers(output) == 0; };
  const bool is_private = layer && layer->output() == value && r.readers(value) == 1 &&
                          std::ranges::all_of(layer->outputs().subspan(1), is_unread);
  return is_private ? layer : nullptr;
}

}  // namespace strata
