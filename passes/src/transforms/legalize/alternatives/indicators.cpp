// Conditions as numbers, for a target that cannot cast booleans: the condition is computed again, in floats.

#include <cmath>

#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"
#include "transforms/support/data_movement.hpp"
#include "transforms/support/value_range.hpp"

namespace strata::decomposition {
namespace {

class Indicators {
 public:
  explicit Indicators(const Site& at) : at_(at) {}

  /// 1 where the condition holds, and 0 elsewhere.
  Operand of(const Value* condition) {
    if (const Tensor* tensor = readable_numbers(condition))
      return at_.constant(cast(*tensor, DataType::float32));
    const Layer* maker = condition->producer();
    if (!maker || ++layers_ > most_pieces)
      throw Decline("{} does not come from a few comparisons", *condition);
    const Operand first{at_.r, maker->input(0)};
    if (maker->as<Cast>()) return squared(order(first, first.number(0)));
    if (const auto* unary = maker->as<Unary>(); unary && unary->op == UnaryOp::logical_not)
      return complement(of(first.value()));
    if (const auto* binary = maker->as<Binary>(); binary && !binary->align_axis)
      return of(binary->op, first, {at_.r, maker->input(1)});
    const rewriting::Slots moved = rewriting::moved_slots(*maker);
    if (moved.empty() || maker->outputs().size() > 1)
      throw Decline("{} comes from a {}", *condition, maker->kind());
    Values inputs{maker->inputs().begin(), maker->inputs().end()};
    for (const std::size_t slot : moved) inputs[slot] = of(inputs[slot]).value();
    return {at_.r, at_.r.add(maker->descriptor(), inputs)};
  }

 private:
  static Operand complement(const Operand& x) { return x.number(1) - x; }
  static Operand squared(const Operand& x) { return x * x; }

  Operand of(BinaryOp op, const Operand& a, const Operand& b) {
    using enum BinaryOp;
    switch (op) {
      case logical_and: return of(a.value()) * of(b.value());
      case logical_or: return complement(complement(of(a.value())) * complement(of(b.value())));
      case logical_xor: return squared(of(a.value()) - of(b.value()));
      case equal: return complement(squared(order(a, b)));
      case greater: return exceeds(a, b);
      case less: return exceeds(b, a);
      case less_equal: return complement(exceeds(a, b));
      case greater_equal: return complement(exceeds(b, a));
      default: throw Decline("it is no comparison");
    }
  }

  Operand exceeds(const Operand& a, const Operand& b) {
    // Logic that was done in numbers needs no second test.
    if (a.dtype() == DataType::float32 && only_number(b.value()) == 0.5 && b.rank() == 0) {
      const rewriting::ValueRange range = rewriting::range_of(*a.value());
      if (range.is_whole && range.low >= 0 && range.high <= 1) return a;
    }
    return order(a, b).apply(UnaryOp::relu);
  }

  /// The sign of `a - b`. Large integers round as floats, but never onto or past a small one.
  Operand order(const Operand& a, const Operand& b) {
    if (a.dtype() == DataType::boolean) return of(a.value()) - of(b.value());
    const auto is_small = [](const Operand& x) {
      const rewriting::ValueRange range = rewriting::range_of(*x.value());
      return !range.may_wrap && !range.rests_on_sizes && std::max(-range.low, range.high) < 0x1p24;
    };
    const bool is_exact = is_integer(a.dtype())
                              ? is_small(a) || is_small(b)
                              : a.dtype() == DataType::float32 && is_finite(a) && is_finite(b);
    if (!is_exact) throw Decline("a difference may not tell the order");
    const Operand left = a.cast(DataType::float32);
    const bool is_zero = b.rank() == 0 && only_number(b.value()) == 0;
    return (is_zero ? left : left - b.cast(DataType::float32)).apply(UnaryOp::sign);
  }

  const Site& at_;
  std::int64_t layers_ = 0;
};

Outcome cast_of_condition(const Site& at, const Cast& layer) {
  if (at.input(0).dtype() != DataType::boolean || !layer.to || layer.to == DataType::boolean) return no_match;
  return Indicators{at}.of(at.layer.input(0)).cast(*layer.to);
}

/// An integer that was made a boolean needs no floats.
Outcome cast_of_integer_flag(const Site& at, const Cast& layer) {
  const Value* replaced = at.r.predecessor_of(*at.layer.input(0));
  const Layer* maker = made_by<Cast>(replaced ? replaced : at.layer.input(0));
  if (!maker || at.input(0).dtype() != DataType::boolean || !is_integer(maker->input(0)->dtype()) ||
      !layer.to || layer.to == DataType::boolean)
    return no_match;
  return Operand{at.r, maker->input(0)}.apply(UnaryOp::sign).apply(UnaryOp::abs).cast(*layer.to);
}

}  // namespace

std::span<const Rule> indicator_alternatives() {
  static constexpr std::array all{rule<cast_of_condition>(), rule<cast_of_integer_flag>()};
  return all;
}

}  // namespace strata::decomposition
