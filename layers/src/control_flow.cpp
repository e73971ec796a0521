#include "strata/layers/control_flow.hpp"

#include "strata/graph/rule_tools.hpp"
#include "support/bodies.hpp"
#include "support/dims.hpp"
#include "support/inputs.hpp"
#include "support/merging.hpp"

namespace strata {

using detail::SubgraphResult;
using detail::Subgraphs;

namespace {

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

/// The sizes on which the branches of an `If` differ. Each pair of them is one formula or symbol.
class BranchSizes {
 public:
  BranchSizes(Inference& in, Dim condition) : in_(in), condition_(std::move(condition)) {}

  /// `both` is what the two types agree on.
  Type choose(const Type& both, const Type& then, const Type& otherwise) {
    if (!both.is_tensor() || !then.is_tensor() || !otherwise.is_tensor()) return both;
    std::size_t axes = 0;
    return both.map_dims([&](const Dim& dim) {
      const std::size_t axis = axes++;
      return dim.is_known() ? dim : choose(then.shape()[axis], otherwise.shape()[axis]);
    });
  }

 private:
  Dim choose(const Dim& a, const Dim& b) {
    if (!a.is_known() || !b.is_known()) return {};
    if (condition_.follows_from_inputs()) return b + condition_ * (a - b);
    Dim& size = symbols_[text("{}; {}", a, b)];
    if (!size.is_known()) size = in_.data_size(max(a, b));
    return size;
  }

  Inference& in_;
  Dim condition_;
  std::map<std::string, Dim> symbols_;
};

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

  BranchSizes sizes{in, condition};
  for (std::size_t slot = 0; slot < in.output_count(); ++slot) {
    Facts result = either(in, a[slot], b[slot]);
    if (only_then || only_otherwise) {
      result = only_then ? a[slot] : b[slot];
    } else {
      result.type = sizes.choose(result.type, a[slot].type, b[slot].type);
      for (const Facts* branch : {&a[slot], &b[slot]}) detail::RuleTools{in}.may_have(slot, branch->type);
    }
    in.set_output(slot, result.type, result.contents);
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
