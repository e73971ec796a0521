// Control flow as a straight line.

#include "strata/layers/control_flow.hpp"

#include <algorithm>
#include <ranges>

#include "strata/layers/elementwise.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"
#include "transforms/support/queries.hpp"

namespace strata::decomposition {
namespace {

constexpr std::int64_t most_iterations = 1024;
/// Of all copies of a body together, with what they in turn are replaced by.
constexpr std::size_t most_values = std::size_t{1} << 17U;

/// Copies of a body. Each hands its carried values on to the next, and adds a slice to each stacked result.
class Unrolling {
 public:
  Unrolling(const Site& at, std::span<const Value* const> carried, std::size_t captures)
      : at_(at),
        carried_(carried.begin(), carried.end()),
        captures_(at.layer.inputs().last(captures)),
        first_value_(newest_value()) {}

  /// Runs the body on `before`, the carried values and `after`. Returns its outputs before the carried ones.
  Values iterate(Values before, const Values& after, std::size_t leading_outputs) {
    if (newest_value() > first_value_ + most_values) throw Decline("its copies would be too large");
    before.insert(before.end(), carried_.begin(), carried_.end());
    before.insert(before.end(), after.begin(), after.end());
    before.insert(before.end(), captures_.begin(), captures_.end());
    Values results = at_.r.add_graph(at_.layer.subgraphs().front(), before);
    const std::span rest = std::span{results}.subspan(leading_outputs);
    std::ranges::copy(rest.first(carried_.size()), carried_.begin());
    slices_.resize(rest.size() - carried_.size());
    for (std::size_t i = 0; i < slices_.size(); ++i)
      slices_[i].emplace_back(at_.r, rest[carried_.size() + i]);
    results.resize(leading_outputs);
    return results;
  }

  [[nodiscard]] Values results(const Ints& axes = {}, const Ints& reversed = {}) const {
    Values all = carried_;
    for (std::size_t i = 0; i < slices_.size(); ++i) {
      const std::int64_t axis = axes.empty() ? 0 : axes.at(i);
      std::vector parts = slices_[i];
      if (!reversed.empty() && reversed.at(i) != 0) std::ranges::reverse(parts);
      for (Operand& part : parts) part = part.expand_dims({axis});
      all.push_back(concatenated(parts, axis).value());
    }
    return all;
  }

 private:
  /// A search merges nothing, so a new constant is the graph's last value.
  [[nodiscard]] std::size_t newest_value() const { return at_.r.scalar(0, DataType::float32)->index(); }

  const Site& at_;
  Values carried_;
  std::span<const Value* const> captures_;
  std::size_t first_value_;
  std::vector<std::vector<Operand>> slices_;
};

/// The condition must be known before each iteration, as it is where it tests a counter.
Outcome unrolled_loop(const Site& at, const Loop& layer) {
  const auto known = [](const Value* value, std::int64_t if_absent) {
    const auto number = value ? rewriting::only_integer(value) : if_absent;
    if (!number) throw Decline("the number of its iterations is not known");
    return *number;
  };
  const std::span operands = at.layer.inputs().first(at.layer.inputs().size() - layer.captures);
  if (operands.size() < 2) return no_match;
  const std::int64_t limit = known(operands[0], open_end);
  const Graph& body = at.layer.subgraphs().front();
  // A body may declare these two as scalars or as lists of one.
  const auto as_declared = [&](std::size_t place, std::int64_t number) {
    const Type& type = body.inputs()[place]->type();
    if (!rewriting::is_single(type.shape()))
      throw Decline("the shape of {} is not known", *body.inputs()[place]);
    return table(at, type.dtype(), type.shape().to_dims(), {static_cast<double>(number)}).value();
  };
  Unrolling copies{at, operands.subspan(2), layer.captures};
  const Value* condition = operands[1];
  for (std::int64_t iteration = 0; iteration < limit && known(condition, 1) != 0; ++iteration) {
    fixed(iteration + 1, most_iterations);
    condition = copies.iterate({as_declared(0, iteration), as_declared(1, 1)}, {}, 1).front();
  }
  return copies.results();
}

Outcome unrolled_scan(const Site& at, const Scan& layer) {
  if (layer.batched) return no_match;
  const std::size_t states = at.layer.inputs().size() - layer.captures - layer.scanned;
  const auto entry = [](const Ints& list, std::size_t i) { return list.empty() ? 0 : list.at(i); };
  const std::int64_t length = fixed(at.input(states).dim(entry(layer.input_axes, 0)), most_iterations);
  Unrolling copies{at, at.layer.inputs().first(states), layer.captures};
  for (const std::int64_t step : counting(0, length)) {
    Values slices;
    for (std::size_t i = 0; i < layer.scanned; ++i) {
      const Operand x = at.input(states + i);
      const std::int64_t axis = x.axis(entry(layer.input_axes, i));
      const std::int64_t place = entry(layer.input_reversed, i) != 0 ? length - 1 - step : step;
      Dims dims = x.dims();
      dims.erase(dims.begin() + axis);
      slices.push_back(x.slice(axis, place, place + 1).reshape(dims).value());
    }
    copies.iterate({}, slices, 0);
  }
  return copies.results(layer.output_axes, layer.output_reversed);
}

/// Whether it succeeds on any data: its sizes are fixed, and no integer that it computes is an index or a
/// divisor.
bool always_succeeds(const Graph& branch) {
  const auto is_fixed = [](const Value* value) { return !value || value->shape().is_static(); };
  const auto is_computed_integer = [](const Value* value) {
    return value && is_integer(value->dtype()) && value->role() != Role::constant && !known_integers(value);
  };
  return branch.ok() && std::ranges::all_of(branch.layers(), [&](const Layer* layer) {
           if (!std::ranges::all_of(layer->outputs(), is_fixed)) return false;
           if (layer->as<If>()) return std::ranges::all_of(layer->subgraphs(), always_succeeds);
           const auto* binary = layer->as<Binary>();
           const bool divides = binary && (binary->op == BinaryOp::div || binary->op == BinaryOp::mod ||
                                           binary->op == BinaryOp::fmod);
           const bool takes_any =
               layer->as<Concat>() || (layer->descriptor().traits().use == DataUse::elementwise && !divides);
           return layer->subgraphs().empty() && !layer->as<Random>() && !layer->as<Opaque>() &&
                  (takes_any ||
                   std::ranges::none_of(layer->inputs() | std::views::drop(1), is_computed_integer));
         });
}

Outcome both_branches(const Site& at, const If& layer) {
  if (!std::ranges::all_of(at.layer.subgraphs(), always_succeeds))
    return at.r.decline("a branch might fail where it is not taken");
  const std::span captures = at.layer.inputs().last(layer.captures);
  Values results = at.r.add_graph(at.layer.subgraphs()[0], {captures.begin(), captures.end()});
  const Values others = at.r.add_graph(at.layer.subgraphs()[1], {captures.begin(), captures.end()});
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    const Operand first{at.r, results[slot]};
    const Operand second{at.r, others[slot]};
    if (first.dims() != second.dims()) return at.r.decline("its branches give different shapes");
    results[slot] = at.input(0).reshape(Dims(first.dims().size(), 1)).choose(first, second).value();
  }
  return results;
}

/// Each input that a subgraph passes on goes through an `Identity`.
template <class Kind>
Outcome with_results_of_its_own(const Site& at, const Kind& layer) {
  std::vector<Graph> subgraphs{at.layer.subgraphs().begin(), at.layer.subgraphs().end()};
  bool is_changed = false;
  for (Graph& subgraph : subgraphs) {
    for (std::size_t slot = 0; slot < subgraph.outputs().size(); ++slot) {
      const Value* result = subgraph.outputs()[slot];
      if (result->role() != Role::input) continue;
      std::string name = text("{}:Identity", result->name());
      while (subgraph.find(name)) name += '_';
      subgraph.replace_uses(result, subgraph.add(Identity{}, {result}, std::move(name)));
      is_changed = true;
    }
  }
  if (!is_changed) return no_match;
  return at.r.add(layer, values_of(at.inputs()), at.layer.outputs().size(), std::move(subgraphs));
}

}  // namespace

std::span<const Rule> control_flow_alternatives() {
  static constexpr std::array all{rule<with_results_of_its_own<Loop>>(),
                                  rule<with_results_of_its_own<Scan>>(),
                                  rule<with_results_of_its_own<If>>(),
                                  rule<unrolled_loop>(),
                                  rule<unrolled_scan>(),
                                  rule<both_branches>()};
  return all;
}

}  // namespace strata::decomposition
