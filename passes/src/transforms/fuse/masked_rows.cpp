#include "transforms/fuse/masked_rows.hpp"

#include "strata/passes/operand.hpp"
#include "transforms/support/value_range.hpp"

namespace strata::fusion {
namespace {

/// A row whose mask is all below `limit` is multiplied by `factor`, and so is its query.
struct Lift {
  double limit;
  double factor;
};

/// Floats that low are so far apart that the softmax only picks the greatest, and still does once a power of
/// two has scaled them exactly. In float16 only the lowest number is affected, and it moves by one place.
Lift lift_for(DataType dtype) {
  return dtype == DataType::float16 ? Lift{-65472, 1 - 0x1p-11} : Lift{-1e29, 0x1p-32};
}

}  // namespace

MaskedRows masked_rows(Rewriter& r, const Value* given, RowResult blocked, Consumer consumer) {
  const Operand mask{r, given->shape().rank() == 0 ? r.view(given, {1}) : given};
  // For a constant mask this is a constant, so only its own rows count.
  const Operand highest = mask.reduce(ReduceOp::max, {mask.rank() - 1});
  const rewriting::ValueRange range = rewriting::range_of(*highest.value());
  const Lift lift = lift_for(mask.dtype());
  const bool is_as_defined = consumer == Consumer::backend;
  const Operand one = mask.number(1);
  const Operand zero = mask.number(0);

  Operand is_finite;
  const bool is_zeroed_by_definition = is_as_defined && blocked == RowResult::zeros && range.high < HUGE_VAL;
  if (!range.is_finite() && !is_zeroed_by_definition) is_finite = highest.apply(UnaryOp::abs) < HUGE_VAL;
  if (blocked == RowResult::uniform) {
    if (!is_finite) return {mask.value()};
    return {is_finite.choose(mask, zero).value(), is_finite.choose(one, zero).value()};
  }

  Operand factor;
  const bool stays_above_limit = range.least_finite >= lift.limit;
  if (!is_as_defined && !stays_above_limit)
    factor = (highest < lift.limit).choose(mask.number(lift.factor), one);
  if (is_finite && blocked == RowResult::nan)
    factor = is_finite.choose(factor ? factor : one, mask.number(std::nan("")));
  // By the definition, a mask of NaN is enough to give NaN.
  return {(factor ? mask * factor : mask).value(), is_as_defined ? nullptr : factor.value(),
          blocked == RowResult::zeros ? is_finite.value() : nullptr};
}

}  // namespace strata::fusion
