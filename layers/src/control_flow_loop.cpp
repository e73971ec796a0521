// The rule of `Loop`. It runs the body until the carried types hold for every iteration, once more to find
// what changes evenly, and a last time with all that is known, since the body keeps the types of its last
// run.

#include "strata/graph/rule_tools.hpp"
#include "strata/layers/control_flow.hpp"
#include "support/bodies.hpp"
#include "support/induction.hpp"
#include "support/merging.hpp"

namespace strata {

using detail::RuleTools;
using detail::SubgraphResult;
using detail::Subgraphs;

namespace {

/// Enough for the loops that exporters write over the axes of a tensor.
constexpr std::int64_t most_unrolled = 16;

Dim only_element(const Contents& contents) {
  return contents.elements() && contents.elements()->size() == 1 ? as_dim(contents.elements()->front())
                                                                 : Dim{};
}

/// The carried values of a `Loop` that starts with `inputs`, after following it through each of its few
/// iterations. This finds shapes that grow or depend on the counter. Empty if the loop cannot be followed.
std::vector<Facts> unroll(Inference& in, std::vector<Facts> inputs, std::int64_t trips,
                          std::size_t captures) {
  Subgraphs body{in};
  for (std::int64_t trip = 0; trip < trips; ++trip) {
    if (!body.may_unroll()) return {};
    inputs[0].contents = Elements{Dim{trip}};
    const SubgraphResult result = body.infer(0, inputs, captures);
    if (result.fails || (trip + 1 < trips && only_element(result.outputs[0].contents) != 1)) return {};
    std::copy_n(result.outputs.begin() + 1, inputs.size() - 2, inputs.begin() + 2);
  }
  return {inputs.begin() + 2, inputs.end()};
}

/// A loop's counter or condition: a scalar, unless the body declares it with an axis.
Facts loop_variable(const Graph& body, std::size_t index, DataType dtype, Contents contents) {
  const Type* declared = index < body.inputs().size() ? body.inputs()[index]->declared() : nullptr;
  return {{dtype, declared && declared->shape().rank() == 1 ? Shape{1} : Shape::scalar()},
          std::move(contents)};
}

/// The number of an iteration, in a loop that has at most `most`.
Dim new_counter(Inference& in, const Dim& most) {
  return RuleTools{in}.variable({0, Bounds::no_high}, most - 1);
}

/// `type`, with the dims that it lacks taken from another type of the same tensor.
Type with_gaps_filled(const Type& type, const Type& other) {
  if (!type.is_tensor() || !other.is_tensor() || type.shape().rank() != other.shape().rank()) return type;
  std::size_t axes = 0;
  return type.map_dims([&](const Dim& dim) {
    const Dim& known = other.shape()[axes++];
    return dim.is_known() ? dim : known;
  });
}

Facts map_facts(const Facts& facts, const std::function<Dim(const Dim&)>& change) {
  return {facts.type.map_dims(change), facts.contents.map_dims(change)};
}

/// What each iteration needs, the first and the last do. If that is a line in the counter, nothing else is
/// needed.
void require_at_both_ends(SubgraphResult& body, const Dim& counter, const Dim& trips) {
  for (const auto& [condition, location] : std::exchange(body.requirements, {})) {
    const Condition first = at(counter, 0, condition);
    if (first == condition) {
      body.requirements.push_back({condition, location});
      continue;
    }
    const auto cases = condition.alternatives();
    const Dim start = at(counter, 0, cases[0].dim);
    const bool is_line = cases.size() == 1 && cases[0].sign == Condition::Sign::not_negative &&
                         start + (at(counter, 1, cases[0].dim) - start) * counter == cases[0].dim;
    body.checked = body.checked && is_line;
    for (const Condition& end : {first, at(counter, trips - 1, condition)}) {
      if (!end.is_known() || end.is_false()) {
        body.checked = false;
      } else if (!end.is_true()) {
        body.requirements.push_back({end, location});
      }
    }
  }
}

}  // namespace

void Loop::infer(Inference& in) const {
  const std::size_t carried = own_inputs(in, captures, 2) - 2;
  Subgraphs body{in};
  check_output_count(in, 0, std::max(carried, in.output_count()) + 1);
  const Dim most = in.has_input(0) ? max(in.integer(0), 0) : Dim{};
  const Dim starts = in.has_input(1) ? in.integer(1) : 1;

  Dim counter = new_counter(in, most);
  // The condition is true whenever the body runs.
  std::vector<Facts> inputs{loop_variable(body[0], 0, DataType::int64, Elements{counter}),
                            loop_variable(body[0], 1, DataType::boolean, Elements{Dim{1}})};
  for (std::size_t i = 0; i < carried; ++i) inputs.push_back(in.facts(2 + i));
  const std::vector<Facts> initial(inputs.begin() + 2, inputs.end());
  const bool is_short = starts == 1 && most.is_constant() && surely_at_least(most_unrolled, most);
  const std::vector<Facts> unrolled =
      is_short && carried > 0 ? unroll(in, inputs, *most.constant(), captures) : std::vector<Facts>{};
  SubgraphResult result = run_until_stable(in, inputs, 2, 1, carried, captures);

  Induction induction{in, initial, std::span{inputs}.subspan(2)};
  const auto run_with = [&](const std::vector<Facts>& states) {
    inputs[0].contents = Elements{counter};
    std::ranges::copy(states, inputs.begin() + 2);
    return body.infer(0, inputs, captures);
  };
  const bool probes = !result.fails && !induction.is_empty() && body.may_unroll();
  Dim goes_on = only_element(result.outputs[0].contents);
  if (const SubgraphResult probed = probes ? run_with(induction.probes()) : SubgraphResult{};
      probes && !probed.fails) {
    induction.learn(std::span{probed.outputs}.subspan(1), counter);
    if (!goes_on.is_known()) goes_on = induction.during(counter, only_element(probed.outputs[0].contents));
  }
  // Without a first condition, runtimes differ in whether they heed the later ones.
  const Dim counted = in.has_input(1) ? count_iterations(starts, goes_on, counter) : Dim{};
  Dim trips = goes_on == 1 ? most * starts : in.has_input(0) ? min(most, counted) : counted;
  if (probes || (counted.is_known() && body.may_unroll())) {
    if (counted.is_known()) counter = new_counter(in, trips);
    result = run_with(induction.after(counter));
  }

  const std::vector<Facts> outputs = std::move(result.outputs);
  const bool fails = result.fails;
  const Condition skipped = equal(starts, 0) || (in.has_input(0) ? equal(most, 0) : false);
  require_at_both_ends(result, counter, trips);
  body.adopt(std::move(result), skipped);
  if (fails) return in.defer_all(Cause::fault);

  const Dim last_iteration = trips - 1;
  bool needs_trips = in.output_count() > carried;
  for (std::size_t slot = unrolled.size(); slot < carried; ++slot)
    needs_trips = needs_trips || (induction.changes(slot) && !initial[slot].contents.elements());
  if (needs_trips && !trips.is_known()) trips = in.data_size(most);
  const std::vector<Facts> at_end = induction.after(trips);
  for (std::size_t slot = 0; slot < in.output_count(); ++slot) {
    if (slot < unrolled.size()) {
      in.set_output(slot, unrolled[slot].type, unrolled[slot].contents);
    } else if (slot < carried) {
      const Facts last =
          map_facts(outputs[slot + 1], [&](const Dim& dim) { return at(counter, last_iteration, dim); });
      const Type type = skipped.is_false() ? last.type : either(in, initial[slot], last).type;
      if (!skipped.is_false()) RuleTools{in}.may_have(slot, initial[slot].type);
      RuleTools{in}.may_have(slot, last.type);
      in.set_output(slot, with_gaps_filled(type, at_end[slot].type), at_end[slot].contents);
    } else {
      // ONNX Runtime has no item to measure then, and writes 0 for each dim that the body does not declare.
      if (!skipped.is_false())
        in.assume("a Loop that never runs stacks no items of the shape that its body gives");
      // All items must be like the first.
      const Type each = outputs[slot + 1].type.map_dims([&](const Dim& dim) { return at(counter, 0, dim); });
      in.set_output(slot, stacked(in, each, 0, trips));
    }
  }
}

}  // namespace strata
