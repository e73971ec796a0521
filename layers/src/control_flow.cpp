#include "strata/layers/control_flow.hpp"

#include "strata/graph/subgraphs.hpp"
#include "support/dims.hpp"
#include "support/inputs.hpp"
#include "support/merging.hpp"

namespace strata {

using detail::SubgraphResult;
using detail::Subgraphs;

namespace {

/// Enough for the loops that exporters write over the axes of a tensor.
constexpr std::int64_t most_unrolled = 16;

/// The number of inputs before the captured ones.
std::size_t own_inputs(const Inference& in, std::size_t captures, std::size_t least) {
  if (captures > in.input_count() || in.input_count() - captures < least)
    in.fail(Code::arity, "it needs at least {} inputs", least);
  return in.input_count() - captures;
}

void check_output_count(Inference& in, std::size_t index, std::size_t expected) {
  const Graph& subgraph = Subgraphs{in}[index];
  if (subgraph.outputs().size() != expected) {
    in.fail(Code::bad_subgraph, "its subgraph '{}' has {} outputs, but must have {}", subgraph.name(),
            subgraph.outputs().size(), expected);
  }
}

Dim only_element(const Contents& contents) {
  return contents.elements() && contents.elements()->size() == 1 ? as_dim(contents.elements()->front())
                                                                 : Dim{};
}

/// Whether `wider`, which is what `type` and another type agree on, has lost anything.
bool has_lost(const Type& wider, const Type& type) {
  const auto known = [](const Type& each) {
    const Shape& shape = each.innermost().shape();
    return std::ranges::count_if(shape, &Dim::is_known) + (shape.has_rank() ? 1 : 0);
  };
  return known(wider) < known(type);
}

/// Runs a body that takes `inputs` and whose outputs from `first_output` on come back as the `carried`
/// inputs from `first_input` on. Forgets what the body changes, until the types hold for every iteration.
SubgraphResult run_until_stable(Inference& in, std::vector<Facts>& inputs, std::size_t first_input,
                                std::size_t first_output, std::size_t carried, std::size_t captures) {
  const std::span states = std::span{inputs}.subspan(first_input, carried);
  for (Facts& state : states) {
    // That a sequence starts empty is kept for one round, which shows what its items will be.
    if (!holds_nothing(state)) state.contents = {};
  }
  while (true) {
    const bool last_round = !Subgraphs{in}.may_repeat();
    if (last_round) std::ranges::for_each(states, [](Facts& state) { state = {without_shape(state.type)}; });
    SubgraphResult result = Subgraphs{in}.infer(0, inputs, captures);
    bool stable = true;
    for (std::size_t i = 0; i < carried && !result.fails; ++i) {
      const Facts& next = result.outputs[first_output + i];
      const Type wider = either(in, states[i], next).type;
      stable = stable && !states[i].contents && !has_lost(wider, states[i].type);
      states[i] = {wider};
    }
    if (stable || last_round) return result;
  }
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

/// The results of `count` iterations, along a new axis.
Type stacked(const Inference& in, const Type& each, std::int64_t axis, const Dim& count) {
  const Shape& shape = each.shape();
  if (each.kind() > TypeKind::tensor)
    in.fail(Code::dtype_mismatch, "the body gives a {}, but only tensors can be stacked", each);
  return {each.dtype(),
          shape.has_rank() ? inserted(shape.to_dims(), in.axis(axis, shape.rank() + 1), count) : Shape{}};
}

/// A loop's counter or condition: a scalar, unless the body declares it with an axis.
Facts loop_variable(const Graph& body, std::size_t index, DataType dtype, Contents contents) {
  const Type* declared = index < body.inputs().size() ? body.inputs()[index]->declared() : nullptr;
  return {{dtype, declared && declared->shape().rank() == 1 ? Shape{1} : Shape::scalar()},
          std::move(contents)};
}

void check_scan_lists(Inference& in, std::string_view side, const Ints& axes, const Ints& reversed,
                      std::size_t count) {
  for (const Ints* list : {&axes, &reversed}) {
    in.require(Code::bad_attribute, list->empty() || list->size() == count,
               "the list {} needs an entry for each of the {} scan {}s", *list, count, side);
  }
  const auto is_flag = [](std::int64_t entry) { return entry == 0 || entry == 1; };
  in.require(Code::bad_attribute, std::ranges::all_of(reversed, is_flag), "the directions {} must be 0 or 1",
             reversed);
}

std::int64_t entry_or_zero(const Ints& list, std::size_t index) {
  return index < list.size() ? list[index] : 0;
}

/// One step of an input along `axis`. That axis must be as long as `length`, which it updates.
Type step_of(Inference& in, const Type& type, std::int64_t axis, Dim& length) {
  const Shape& shape = type.shape();
  if (!shape.has_rank()) return {type.dtype(), {}};
  const std::size_t along = in.axis(axis, shape.rank());
  length = length.is_known()
               ? in.same(length, shape[along], "its inputs have {} and {} steps, but must agree", length,
                         shape[along])
               : shape[along];
  return {type.dtype(), erased(shape.to_dims(), along)};
}

}  // namespace

void If::infer(Inference& in) const {
  const Dim condition = in.integer(0);
  for (const std::size_t branch : {0U, 1U}) check_output_count(in, branch, in.output_count());
  SubgraphResult then = Subgraphs{in}.infer(0, {}, captures);
  SubgraphResult otherwise = Subgraphs{in}.infer(1, {}, captures);
  // Where one branch cannot run, a run that succeeds takes the other; where neither can, both are at fault.
  const bool both_fail = then.fails && otherwise.fails && !condition.is_constant();
  const bool only_then = condition == 1 || (condition != 0 && otherwise.fails);
  const bool only_otherwise = condition == 0 || (condition != 1 && then.fails);
  const std::vector<Facts> a = std::move(then.outputs);
  const std::vector<Facts> b = std::move(otherwise.outputs);
  Subgraphs{in}.adopt(std::move(then), both_fail ? Condition{false} : equal(condition, 0));
  Subgraphs{in}.adopt(std::move(otherwise), both_fail ? Condition{false} : not_equal(condition, 0));
  if (both_fail) return in.defer_all(Cause::fault);

  for (std::size_t slot = 0; slot < in.output_count(); ++slot) {
    const Facts both = either(in, a[slot], b[slot]);
    const Facts& result = only_then ? a[slot] : only_otherwise ? b[slot] : both;
    in.set_output(slot, result.type, result.contents);
  }
}

void Loop::infer(Inference& in) const {
  const std::size_t carried = own_inputs(in, captures, 2) - 2;
  const Graph& body = Subgraphs{in}[0];
  check_output_count(in, 0, std::max(carried, in.output_count()) + 1);
  const Dim most = in.has_input(0) ? max(in.integer(0), 0) : Dim{};
  const Dim starts = in.has_input(1) ? in.integer(1) : 1;

  // The condition is true whenever the body runs.
  std::vector<Facts> inputs{loop_variable(body, 0, DataType::int64, {}),
                            loop_variable(body, 1, DataType::boolean, Elements{Dim{1}})};
  for (std::size_t i = 0; i < carried; ++i) inputs.push_back(in.facts(2 + i));
  const std::vector<Facts> initial = inputs;
  // The run that holds for every iteration goes last, as the body keeps its types.
  const bool is_short = starts == 1 && most.is_constant() && surely_at_least(most_unrolled, most);
  const std::vector<Facts> unrolled =
      is_short && carried > 0 ? unroll(in, initial, *most.constant(), captures) : std::vector<Facts>{};
  SubgraphResult result = run_until_stable(in, inputs, 2, 1, carried, captures);
  const std::vector<Facts> outputs = std::move(result.outputs);
  const bool fails = result.fails;
  const Condition skipped = equal(starts, 0) || (in.has_input(0) ? equal(most, 0) : false);
  Subgraphs{in}.adopt(std::move(result), skipped);
  if (fails) return in.defer_all(Cause::fault);

  Dim trips = only_element(outputs[0].contents) == 1 ? most * starts : Dim{};
  for (std::size_t slot = 0; slot < in.output_count(); ++slot) {
    const Facts& last = outputs[slot + 1];
    if (slot < unrolled.size()) {
      in.set_output(slot, unrolled[slot].type, unrolled[slot].contents);
    } else if (slot < carried) {
      in.set_output(slot, skipped.is_false() ? last.type : either(in, initial[slot + 2], last).type);
    } else {
      if (!trips.is_known()) trips = in.data_size(most);
      // ONNX Runtime has no item to measure then, and writes 0 for each dim that the body does not declare.
      if (!skipped.is_false())
        in.assume("a Loop that never runs stacks no items of the shape that its body gives");
      in.set_output(slot, stacked(in, last.type, 0, trips));
    }
  }
}

void Scan::infer(Inference& in) const {
  const std::size_t first = batched ? 1 : 0;
  if (scanned == 0 || scanned > in.input_count())
    in.fail(Code::bad_attribute, "it scans {} inputs, but has {}", scanned, in.input_count());
  const std::size_t states = own_inputs(in, captures, first + scanned) - first - scanned;
  check_output_count(in, 0, std::max(states, in.output_count()));

  check_scan_lists(in, "input", input_axes, input_reversed, scanned);
  check_scan_lists(in, "output", output_axes, output_reversed, std::max(states, in.output_count()) - states);

  Dim batch;
  Dim length;
  std::vector<Facts> inputs;
  for (std::size_t i = 0; i < states + scanned; ++i) {
    Type type = tensor_like(in, first + i);
    if (batched) type = step_of(in, type, 0, batch);
    inputs.push_back({i < states ? type : step_of(in, type, entry_or_zero(input_axes, i - states), length)});
  }
  SubgraphResult result = run_until_stable(in, inputs, 0, 0, states, captures);
  const std::vector<Facts> outputs = std::move(result.outputs);
  const bool fails = result.fails;
  Subgraphs{in}.adopt(std::move(result), equal(length, 0));
  if (fails) return in.defer_all(Cause::fault);

  for (std::size_t slot = 0; slot < in.output_count(); ++slot) {
    const Type type =
        slot < states ? inputs[slot].type
                      : stacked(in, outputs[slot].type, entry_or_zero(output_axes, slot - states), length);
    in.set_output(slot, batched ? stacked(in, type, 0, batch) : type);
  }
}

void SequenceMap::infer(Inference& in) const {
  const std::size_t count = own_inputs(in, captures, 1);
  check_output_count(in, 0, in.output_count());
  Dim length;
  std::vector<Facts> inputs;
  for (std::size_t slot = 0; slot < count; ++slot) {
    inputs.push_back(in.facts(slot));
    if (inputs.back().type.kind() != TypeKind::sequence) continue;
    if (const Items* items = inputs.back().contents.items())
      length = in.same(length, items->length, "its sequences have {} and {} items, but must agree", length,
                       items->length);
    inputs.back() = {in.type(slot).element()};
  }
  SubgraphResult result = Subgraphs{in}.infer(0, std::move(inputs), captures);
  for (std::size_t slot = 0; slot < in.output_count(); ++slot)
    in.set_output(slot, Type::sequence(result.outputs[slot].type), Items{length});
  Subgraphs{in}.adopt(std::move(result), equal(length, 0));
}

}  // namespace strata
