// A layer in another dtype, where that is proven to give the same numbers.

#include <algorithm>

#include "strata/layers/generators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/selection.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/adapters/adapters.hpp"
#include "transforms/support/data_movement.hpp"
#include "transforms/support/value_range.hpp"

namespace strata::adaptation {
namespace {

using match::binary_op_of;
using rewriting::Slots;
using rewriting::ValueRange;

template <class Op>
bool is_any_of(std::optional<Op> op, std::initializer_list<Op> ops) {
  return op && std::ranges::count(ops, *op) > 0;
}

bool is_half(const Value* value) {
  return value && (value->dtype() == DataType::float16 || value->dtype() == DataType::bfloat16);
}

/// Proofs that values fit in a dtype, and the premise that they may need.
class Proof {
 public:
  explicit Proof(Rewriter& r) : r_(r) {}

  ValueRange range_of(const Value* value) {
    const ValueRange range = rewriting::range_of(*value, &r_);
    rests_on_sizes_ = rests_on_sizes_ || range.rests_on_sizes;
    return range;
  }
  bool fits(const Value* value, DataType dtype) { return range_of(value).fits(dtype); }
  /// Says that a rewrite rests on them.
  void use() const {
    if (rests_on_sizes_) r_.assume(std::string{rewriting::sizes_fit_int32});
  }

 private:
  Rewriter& r_;
  bool rests_on_sizes_ = false;
};

bool compares(const Layer& layer) {
  using enum BinaryOp;
  return is_any_of(binary_op_of(layer), {equal, less, less_equal, greater, greater_equal});
}

/// The operands of a layer that only picks among their elements, or compares them.
Slots picked_slots(const Site& at) {
  const Layer& layer = at.layer;
  if (Slots moved = rewriting::moved_slots(layer); !moved.empty()) return moved;
  if (compares(layer) || layer.as<Clip>() || is_any_of(binary_op_of(layer), {BinaryOp::min, BinaryOp::max}))
    return rewriting::given_slots(layer);
  if (const auto* reduce = layer.as<Reduce>();
      reduce && (reduce->op == ReduceOp::min || reduce->op == ReduceOp::max)) {
    // The extreme of no elements depends on the dtype.
    const auto may_be_zero = [&](const Dim& size) { return at.r.may_be_zero(size); };
    return std::ranges::any_of(at.input(0).dims(), may_be_zero) ? Slots{} : Slots{0};
  }
  return layer.as<ArgReduce>() || layer.as<TopK>() || layer.as<NonZero>() ? Slots{0} : Slots{};
}

/// The operands of a layer that computes integers as it does in the other dtype, unless it overflows.
Slots computed_slots(const Layer& layer, DataType dtype) {
  using enum BinaryOp;
  if (const auto* unary = layer.as<Unary>()) {
    return is_any_of({unary->op}, {UnaryOp::abs, UnaryOp::neg, UnaryOp::relu, UnaryOp::sign}) ? Slots{0}
                                                                                              : Slots{};
  }
  if ((layer.as<Reduce>() && layer.as<Reduce>()->op == ReduceOp::sum) ||
      (layer.as<Cumulative>() && layer.as<Cumulative>()->op == ReduceOp::sum))
    return {0};
  const auto op = binary_op_of(layer);
  const bool is_exact = is_any_of(op, {add, sub, mul}) || layer.as<MatMul>() ||
                        (is_integer(dtype) && (is_any_of(op, {div, mod, fmod}) || layer.as<Range>()));
  return is_exact ? rewriting::given_slots(layer) : Slots{};
}

/// Rounding keeps the order of integers, and makes none equal to one whose neighbours are exact too.
bool compares_alike(const Site& at, Proof& proof, DataType dtype) {
  if (dtype != DataType::float32 || !compares(at.layer)) return false;
  return std::ranges::any_of(at.layer.inputs(), [&](const Value* input) {
    ValueRange range = proof.range_of(input);
    range.low -= 1;
    range.high += 1;
    return range.fits(dtype);
  });
}

/// The layer on these inputs, with its outputs in the dtypes that they had.
Outcome with_dtypes_restored(const Site& at, const std::vector<Operand>& inputs) {
  Values results = at.replace_by(at.layer.descriptor(), inputs).values;
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    if (const Value* output = at.layer.output(slot))
      results[slot] = Operand{at.r, results[slot]}.cast(output->dtype()).value();
  }
  return results;
}

/// A cast after one that changes no element starts from the first dtype.
Outcome cast_of_exact_cast(Rewriter& r, const Layer& root) {
  const Layer* inner = made_by<Cast>(root.input(0));
  const DataType to = root.output()->dtype();
  if (!inner || !is_number(to) || !is_number(inner->input(0)->dtype())) return no_match;
  Proof proof{r};
  const Operand source{r, inner->input(0)};
  const ValueRange range = proof.range_of(source.value());
  // Only a cast between integers wraps.
  if (!range.fits(root.input(0)->dtype()) || (is_integer(to) && !range.fits(to))) return no_match;
  proof.use();
  return source.cast(to);
}

/// A cast may as well come before a layer that only moves elements. So may one that narrows integers before
/// arithmetic that wraps. The layer then needs no proof that its numbers fit.
Outcome cast_before_unsupported(Rewriter& r, const Layer& root) {
  using enum BinaryOp;
  const Layer* maker = root.input(0)->producer();
  const DataType from = root.input(0)->dtype();
  const DataType to = root.output()->dtype();
  if (!maker || maker->outputs().size() != 1 || !is_number(from) || !is_number(to)) return no_match;
  const bool wraps = is_integer(from) && is_integer(to) && bit_width(to) < bit_width(from) &&
                     is_any_of(binary_op_of(*maker), {add, sub, mul});
  const Slots slots = wraps ? Slots{0, 1} : rewriting::moved_slots(*maker);
  Values inputs{maker->inputs().begin(), maker->inputs().end()};
  if (slots.empty() || r.supports(maker->descriptor(), inputs)) return no_match;
  for (const std::size_t slot : slots) inputs[slot] = Operand{r, inputs[slot]}.cast(to).value();
  return r.add(maker->descriptor(), inputs);
}

}  // namespace

/// An index that does not fit is outside its axis, so the run would have failed.
Outcome with_indices_in(const Site& at, DataType dtype) {
  const Layer& layer = at.layer;
  if (!layer.as<Gather>() && !layer.as<GatherElements>() && !layer.as<ScatterElements>()) return no_match;
  std::vector<Operand> inputs = at.inputs();
  if (inputs[1].dtype() == dtype) return no_match;
  if (dtype == DataType::int32) {
    const Dim& size = inputs[0].dim(*layer.descriptor().traits().axis);
    if (size.bounds().high > limits::input_dim) {
      if (size.is_constant()) return no_match;
      at.r.assume(std::string{rewriting::sizes_fit_int32});
    }
  }
  // What was cast to the index can be cast to the other dtype as well, unless it relies on wrapping.
  const Layer* cast = made_by<Cast>(layer.input(1));
  const bool skips_cast = cast && dtype == DataType::int32 && is_number(cast->input(0)->dtype());
  inputs[1] = (skips_cast ? Operand{at.r, cast->input(0)} : inputs[1]).cast(dtype);
  return at.replace_by(layer.descriptor(), inputs);
}

Outcome with_integers_in(const Site& at, DataType dtype) {
  const Slots picked = picked_slots(at);
  const Slots slots = picked.empty() ? computed_slots(at.layer, dtype) : picked;
  if (slots.empty()) return no_match;
  const DataType own = at.input(slots.front()).dtype();
  // Bytes are for booleans that are only moved: few operators compute in them.
  const bool moves_booleans = own == DataType::boolean && !rewriting::moved_slots(at.layer).empty();
  if (own == dtype || !is_number(own) || is_floating(own) || (dtype == DataType::uint8 && !moves_booleans))
    return no_match;

  Proof proof{at.r};
  const auto fits = [&](std::size_t slot) { return proof.fits(at.layer.input(slot), dtype); };
  if (!std::ranges::all_of(slots, fits) && !compares_alike(at, proof, dtype)) return no_match;
  // A wider integer wraps in the same way once it is cast back.
  const bool is_wider_integer = is_integer(dtype) && bit_width(dtype) > bit_width(own);
  if (picked.empty() && !is_wider_integer) {
    const ValueRange result = proof.range_of(at.layer.output());
    if (result.may_wrap || !result.fits(dtype)) return no_match;
  }
  proof.use();
  std::vector<Operand> inputs = at.inputs();
  for (const std::size_t slot : slots) inputs[slot] = inputs[slot].cast(dtype);
  return with_dtypes_restored(at, inputs);
}

Outcome with_halves_in_float(const Site& at) {
  const Layer& layer = at.layer;
  const auto is_tensor = [](const Value* value) { return !value || value->type().is_tensor(); };
  // For these, the dtype decides more than the last place.
  if (layer.as<Cast>() || layer.as<BitCast>() || layer.as<Quantize>() || layer.as<Range>() ||
      !layer.descriptor().traits().stated || !std::ranges::all_of(layer.inputs(), is_tensor) ||
      !std::ranges::all_of(layer.outputs(), is_tensor))
    return no_match;
  std::vector<Operand> inputs = at.inputs();
  for (Operand& input : inputs) input = is_half(input.value()) ? input.cast(DataType::float32) : input;
  return with_dtypes_restored(at, inputs);
}

Outcome cast_through(const Site& at, DataType dtype) {
  if (!at.layer.as<Cast>()) return no_match;
  const Operand x = at.input(0);
  const DataType to = at.output().dtype();
  if (x.dtype() == dtype || to == dtype || !is_number(x.dtype()) || !is_number(to)) return no_match;
  // A float holds each half, and is 0 for no integer but 0.
  const bool loses_nothing =
      is_floating(dtype) && (is_half(x.value()) || (is_integer(x.dtype()) && to == DataType::boolean));
  if (!loses_nothing) {
    Proof proof{at.r};
    const ValueRange range = proof.range_of(x.value());
    if (!range.fits(dtype) || (is_floating(dtype) && is_integer(to) && !range.fits(to))) return no_match;
    proof.use();
  }
  return x.cast(dtype).cast(to);
}

Patterns cast_cleanups() {
  // Each cast that moves is offered again, inside the first.
  constexpr int farthest = 8;
  const auto earlier = [depth = std::make_shared<int>(0)](Rewriter& r, const Layer& root) {
    if (*depth == farthest) return no_match;
    const std::unique_ptr<int, decltype([](int* count) { --*count; })> step{&++*depth};
    return cast_before_unsupported(r, root);
  };
  return {on<Cast>("casts", cast_of_exact_cast), on<Cast>("casts", earlier)};
}

}  // namespace strata::adaptation
