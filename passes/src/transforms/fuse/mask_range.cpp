#include "transforms/fuse/mask_range.hpp"

#include <algorithm>

#include "strata/layers/indexing.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/slicing.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

MaskRange between(double low, double high) { return {low, high, low}; }

MaskRange range_of_constant(const Tensor& tensor) {
  const auto [least, greatest, has_nan] = extremes(tensor);
  if (has_nan) return {};
  const auto is_plain = [](double number) { return number == 0 || number == -HUGE_VAL; };
  return {least, greatest, least == -HUGE_VAL && all_numbers(tensor, is_plain) ? 0 : least};
}

MaskRange range_of_operation(BinaryOp op, const MaskRange& a, const MaskRange& b) {
  if (op == BinaryOp::add) return {a.low + b.low, a.high + b.high, a.least_finite + b.least_finite};
  if (!a.is_finite() || !b.is_finite()) return {};
  if (op == BinaryOp::sub) return between(a.low - b.high, a.high - b.low);
  const auto [low, high] =
      std::ranges::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return op == BinaryOp::mul ? between(low, high) : MaskRange{};
}

MaskRange follow_range(const Value& value, int& steps_left);

MaskRange unrounded_range(const Value& value, int& steps_left) {
  if (const Tensor* tensor = readable_numbers(&value)) return range_of_constant(*tensor);
  if (value.dtype() == DataType::boolean) return between(0, 1);
  if (is_integer(value.dtype())) {
    if (const Layer* cast = made_by<Cast>(&value); cast && cast->input(0)->dtype() == DataType::boolean)
      return between(0, 1);
    const double count = std::ldexp(1, bit_width(value.dtype()));
    return is_signed_integer(value.dtype()) ? between(-count / 2, count / 2) : between(0, count);
  }
  const Layer* layer = value.producer();
  if (!layer || --steps_left < 0) return {};
  if (viewed_value(&value) || layer->as<Cast>() || layer->as<Expand>() || layer->as<Tile>() ||
      layer->as<Transpose>() || layer->as<Slice>() || layer->as<Gather>() ||
      (layer->as<Reduce>() && layer->as<Reduce>()->op == ReduceOp::max))
    return follow_range(*layer->input(0), steps_left);
  const auto op = binary_op_of(*layer);
  if (!op && !layer->as<Where>()) return {};
  const MaskRange a = follow_range(*layer->inputs().end()[-2], steps_left);
  const MaskRange b = follow_range(*layer->inputs().back(), steps_left);
  if (op) return range_of_operation(*op, a, b);
  return {std::min(a.low, b.low), std::max(a.high, b.high), std::min(a.least_finite, b.least_finite)};
}

MaskRange follow_range(const Value& value, int& steps_left) {
  MaskRange range = unrounded_range(value, steps_left);
  if (!is_floating(value.dtype())) return range;
  if (!is_number(value.dtype())) return {};
  // Past this, a number may round to infinity.
  const double limit = largest_number(value.dtype()) * (1 + spacing_at_one(value.dtype()) / 8);
  if (!(range.low >= -limit)) range.low = -HUGE_VAL;
  if (!(range.high <= limit)) range.high = HUGE_VAL;
  return range;
}

}  // namespace

MaskRange range_of(const Value& mask) {
  int steps_left = 48;
  return follow_range(mask, steps_left);
}

double largest_number(DataType dtype) {
  if (dtype == DataType::float16) return 65504;
  return dtype == DataType::bfloat16 ? 0x1.FEp127 : std::numeric_limits<float>::max();
}

}  // namespace strata::fusion
