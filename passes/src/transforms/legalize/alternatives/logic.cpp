// Comparisons, booleans and choices.

#include <algorithm>
#include <cmath>

#include "strata/layers/indexing.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

Operand denied(const Operand& condition) { return condition.apply(UnaryOp::logical_not); }
Operand as_number(const Operand& condition) { return condition.cast(DataType::float32); }
Operand as_condition(const Operand& zero_or_one) { return zero_or_one > 0.5; }
Operand complement(const Operand& zero_or_one) { return zero_or_one.number(1) - zero_or_one; }

/// A NaN is on neither side.
template <BinaryOp Opposite>
Operand by_opposite(const Site& at, const Operand& a, const Operand& b) {
  return is_finite(a) && is_finite(b) ? denied(if_supported(at, Binary{Opposite}, {a, b})) : Operand{};
}
Operand equal_by_bounds(const Site& at, const Operand& a, const Operand& b) {
  const Binary at_most{BinaryOp::less_equal};
  return if_supported(at, at_most, {a, b}).apply(BinaryOp::logical_and, if_supported(at, at_most, {b, a}));
}
Operand equal_by_order(const Site& /*at*/, const Operand& a, const Operand& b) {
  if (a.dtype() == DataType::boolean) return denied(a.apply(BinaryOp::logical_xor, b));
  if (!is_number(a.dtype()) || !is_finite(a) || !is_finite(b)) return {};
  return denied((a < b).apply(BinaryOp::logical_or, a > b));
}
Operand nan_by_equal(const Site& /*at*/, const Operand& x) { return denied(x.apply(BinaryOp::equal, x)); }
Operand nan_by_order(const Site& /*at*/, const Operand& x) {
  return denied((x < 1).apply(BinaryOp::logical_or, x > 0));
}

Operand not_by_xor(const Site& at, const Operand& x) {
  return if_supported(at, Binary{BinaryOp::logical_xor}, {x, x.number(1)});
}
Operand not_by_choice(const Site& at, const Operand& x) {
  return if_supported(at, Where{}, {x, x.number(0), x.number(1)});
}
Operand and_by_choice(const Site& at, const Operand& a, const Operand& b) {
  return if_supported(at, Where{}, {a, b, a});
}
Operand or_by_choice(const Site& at, const Operand& a, const Operand& b) {
  return if_supported(at, Where{}, {a, a, b});
}
Operand not_by_numbers(const Site& /*at*/, const Operand& x) { return as_number(x) < 0.5; }
Operand and_by_numbers(const Site& /*at*/, const Operand& a, const Operand& b) {
  return as_condition(as_number(a) * as_number(b));
}
Operand or_by_numbers(const Site& /*at*/, const Operand& a, const Operand& b) {
  return as_condition(as_number(a) + as_number(b));
}
Operand xor_by_numbers(const Site& /*at*/, const Operand& a, const Operand& b) {
  const Operand difference = as_number(a) - as_number(b);
  return as_condition(difference * difference);
}

Outcome cast_by_logic(const Site& at, const Cast& layer) {
  const Operand x = at.input(0);
  if (!layer.to || !is_number(*layer.to) || !is_number(x.dtype()) || x.dtype() == layer.to) return no_match;
  if (layer.to == DataType::boolean)
    return denied(if_supported(at, Binary{BinaryOp::equal}, {x, x.number(0)}));
  if (x.dtype() != DataType::boolean) return no_match;
  return if_supported(at, Where{}, {x, at.output().number(1), at.output().number(0)});
}

Operand as_large_as_result(const Site& at, const Operand& x) {
  const Dims dims = at.output().dims();
  if (const Tensor* tensor = readable_numbers(x.value()); tensor && Shape{dims}.is_static()) {
    fixed(product(dims), largest_table);
    return at.constant(broadcast(*tensor, Shape{dims}.constants().value_or(Ints{})));
  }
  return x.dims() == dims ? x : x.through(Expand{}, {x.integers(dims)});
}

Outcome choice_already_made(const Site& at, const Where& /*layer*/) {
  const Tensor* condition = readable_numbers(at.layer.input(0));
  if (!condition || extremes(*condition).least != extremes(*condition).greatest) return no_match;
  return as_large_as_result(at, at.input(extremes(*condition).least != 0 ? 1 : 2));
}

Outcome choice_of_booleans(const Site& at, const Where& /*layer*/) {
  using enum BinaryOp;
  if (at.output().dtype() != DataType::boolean) return no_match;
  const Operand condition = at.input(0);
  return condition.apply(logical_and, at.input(1))
      .apply(logical_or, denied(condition).apply(logical_and, at.input(2)));
}

/// 1 where the condition holds and 0 elsewhere, or the reverse.
Operand mask_of(const Site& at, bool is_reversed, DataType dtype) {
  const Tensor* condition = readable_numbers(at.layer.input(0));
  if (condition)
    return at.constant(cast(is_reversed ? elementwise(UnaryOp::logical_not, *condition) : *condition, dtype));
  const Operand mask = at.input(0).cast(dtype);
  return is_reversed ? complement(mask) : mask;
}

/// Multiplying by 0 drops only a finite number. An infinite constant comes from the logarithm of the mask.
Outcome choice_by_masks(const Site& at, const Where& /*layer*/) {
  const DataType dtype = at.output().dtype();
  const auto is_infinite = [](const Operand& x) { return std::isinf(only_number(x.value()).value_or(0)); };
  const auto can_be_masked = [&](const Operand& x) { return is_finite(x) || is_infinite(x); };
  if (dtype == DataType::boolean || !is_number(dtype) || !can_be_masked(at.input(1)) ||
      !can_be_masked(at.input(2)))
    return no_match;
  const auto term = [&](const Operand& x, bool is_second) {
    if (!is_infinite(x)) return x * mask_of(at, is_second, dtype);
    return mask_of(at, !is_second, dtype).apply(UnaryOp::log) * x.apply(UnaryOp::sign).apply(UnaryOp::neg);
  };
  return term(at.input(1), false) + term(at.input(2), true);
}

/// Each element is picked from the two operands, laid end to end. This holds for any numbers, NaN too.
Outcome choice_by_gather(const Site& at, const Where& /*layer*/) {
  const Dims dims = at.output().dims();
  const std::int64_t count = fixed(product(dims), largest_table);
  // For each element of the result, its place in that operand.
  const auto places_in = [&](const Operand& x, std::int64_t first) {
    const Tensor own = Tensor::of(x.dims(), counting(first, first + fixed(product(x.dims()), largest_table)));
    return broadcast(own, Shape{dims}.constants().value_or(Ints{}));
  };
  const Operand a = at.input(1);
  const Operand b = at.input(2);
  const Tensor in_b = places_in(b, 0);
  const Tensor jumps = elementwise(BinaryOp::sub, places_in(a, fixed(product(b.dims()))), in_b);
  const Operand both = concatenated(
      {reshaped_weights(at, b, {product(b.dims())}), reshaped_weights(at, a, {product(a.dims())})}, 0);
  if (const Tensor* condition = readable_numbers(at.layer.input(0))) {
    const Tensor taken = elementwise(BinaryOp::mul, jumps, cast(*condition, DataType::int64));
    return gathered(at, both, 0, to_integers(elementwise(BinaryOp::add, in_b, taken))).reshape(dims);
  }
  // A float holds each place exactly.
  const auto as_floats = [&](const Tensor& places) { return at.constant(cast(places, DataType::float32)); };
  const Operand places = as_number(at.input(0)) * as_floats(jumps) + as_floats(in_b);
  return both.through(Gather{}, {places.reshape({count}).cast(DataType::int32)}).reshape(dims);
}

}  // namespace

std::span<const Rule> logic_alternatives() {
  using enum UnaryOp;
  using enum BinaryOp;
  static constexpr std::array all{formula<less, by_opposite<greater_equal>>(),
                                  formula<greater, by_opposite<less_equal>>(),
                                  formula<equal, equal_by_bounds>(),
                                  formula<equal, equal_by_order>(),
                                  formula<is_nan, nan_by_equal>(),
                                  formula<is_nan, nan_by_order>(),
                                  formula<logical_not, not_by_xor>(),
                                  formula<logical_not, not_by_choice>(),
                                  formula<logical_and, and_by_choice>(),
                                  formula<logical_or, or_by_choice>(),
                                  formula<logical_not, not_by_numbers>(),
                                  formula<logical_and, and_by_numbers>(),
                                  formula<logical_or, or_by_numbers>(),
                                  formula<logical_xor, xor_by_numbers>(),
                                  rule<cast_by_logic>(),
                                  rule<choice_already_made>(),
                                  rule<choice_of_booleans>(),
                                  rule<choice_by_masks>(),
                                  rule<choice_by_gather>()};
  return all;
}

}  // namespace strata::decomposition
