#include "transforms/support/value_range.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "strata/layers/generators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/selection.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/data_movement.hpp"

namespace strata::rewriting {
namespace ranging {
namespace {

/// These keep the time of a question constant.
constexpr int most_layers = 96;
constexpr std::size_t most_operands = 256;
constexpr std::size_t most_readers = 8;

ValueRange whole(double low, double high) { return {low, high, low, true}; }

/// A range that is worked out from two others.
ValueRange derived(double low, double high, const ValueRange& a, const ValueRange& b) {
  return {low, high, low, a.is_whole && b.is_whole, false, a.rests_on_sizes || b.rests_on_sizes};
}

ValueRange either(const ValueRange& a, const ValueRange& b) {
  ValueRange range = derived(std::min(a.low, b.low), std::max(a.high, b.high), a, b);
  range.least_finite = std::min(a.least_finite, b.least_finite);
  return range;
}

ValueRange product_of(const ValueRange& a, const ValueRange& b) {
  if (!a.is_finite() || !b.is_finite()) return {};
  const auto [low, high] =
      std::ranges::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return derived(low, high, a, b);
}

/// The run of integers around 0 that the dtype holds.
ValueRange integers_in(DataType dtype) {
  if (dtype == DataType::boolean) return whole(0, 1);
  if (is_floating(dtype) && is_number(dtype))
    return whole(-2 / spacing_at_one(dtype), 2 / spacing_at_one(dtype));
  if (!is_integer(dtype)) return whole(1, 0);
  const double count = std::ldexp(1, bit_width(dtype));
  return is_signed_integer(dtype) ? whole(-count / 2, count / 2 - 1) : whole(0, count - 1);
}

ValueRange of_constant(const Tensor& tensor) {
  if (tensor.count() == 0) return whole(0, 0);
  const auto [least, greatest, has_nan] = extremes(tensor);
  if (has_nan) return {};
  const auto is_plain = [](double number) { return number == 0 || number == -HUGE_VAL; };
  const auto is_whole = [](double number) { return std::trunc(number) == number; };
  return {least, greatest, least == -HUGE_VAL && all_numbers(tensor, is_plain) ? 0 : least,
          !is_floating(tensor.dtype()) || all_numbers(tensor, is_whole)};
}

ValueRange of_size(const Dim& size) {
  const ValueRange int32 = integers_in(DataType::int32);
  ValueRange range = whole(static_cast<double>(size.bounds().low), static_cast<double>(size.bounds().high));
  if (range.fits(DataType::int32)) return range;
  // A formula that is huge for small tensors is no size, but perhaps the open end of a slice.
  const auto sample = size.substitute([](const Symbol&) { return std::optional<Dim>{2}; }).constant();
  if (!sample || !whole(static_cast<double>(*sample), static_cast<double>(*sample)).fits(DataType::float32))
    return range;
  range = whole(std::max(range.low, int32.low), std::min(range.high, int32.high));
  range.rests_on_sizes = true;
  return range;
}

/// From 0 to the number of elements on the axes that the layer works along.
ValueRange up_to_length(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  if (!axes) return {};
  Dim length = 1;
  for (const std::int64_t axis : *axes)
    length = length * layer.input(0)->shape()[static_cast<std::size_t>(axis)];
  return either(whole(0, 0), of_size(length));
}

ValueRange of_binary(BinaryOp op, const ValueRange& a, const ValueRange& b) {
  using enum BinaryOp;
  if (op == add) {
    ValueRange sum = derived(a.low + b.low, a.high + b.high, a, b);
    sum.least_finite = a.least_finite + b.least_finite;
    return sum;
  }
  if (!a.is_finite() || !b.is_finite()) return {};
  if (op == sub) return derived(a.low - b.high, a.high - b.low, a, b);
  if (op == mul) return product_of(a, b);
  if (op == min) return derived(std::min(a.low, b.low), std::min(a.high, b.high), a, b);
  if (op == max) return derived(std::max(a.low, b.low), std::max(a.high, b.high), a, b);
  return {};
}

ValueRange of_integer_division(BinaryOp op, const ValueRange& a, const ValueRange& b) {
  if (b.low < 0) return {};
  if (op != BinaryOp::div) return derived(op == BinaryOp::mod || a.low >= 0 ? 0 : -b.high, b.high, b, b);
  const double divisor = std::max(b.low, 1.0);
  return derived(std::floor(std::min(a.low, 0.0) / divisor), std::ceil(std::max(a.high, 0.0) / divisor), a,
                 b);
}

ValueRange of_unary(UnaryOp op, const ValueRange& x) {
  if (op == UnaryOp::sign && (x.is_whole || x.is_finite())) return whole(x.low < 0 ? -1 : 0, 1);
  if (!x.is_whole) return {};
  switch (op) {
    case UnaryOp::neg: return derived(-x.high, -x.low, x, x);
    case UnaryOp::abs: return derived(0, std::max(-x.low, x.high), x, x);
    case UnaryOp::relu: return derived(0, std::max(0.0, x.high), x, x);
    default: return {};
  }
}

/// What is left of the range once the dtype has rounded or wrapped the numbers.
ValueRange stored_in(DataType dtype, ValueRange range) {
  if (is_integer(dtype)) {
    // The bounds are doubles, so those past 2^53 are not exact.
    const bool holds = range.fits(dtype) && range.fits(DataType::float64);
    if (!holds) range = integers_in(dtype);
    range.may_wrap = !holds;
    return range;
  }
  if (!is_number(dtype)) return {};
  range.is_whole = range.fits(dtype);
  // Past this, a number may round to infinity.
  const double limit = largest_number(dtype) * (1 + spacing_at_one(dtype) / 8);
  if (!(range.low >= -limit)) range.low = -HUGE_VAL;
  if (!(range.high <= limit)) range.high = HUGE_VAL;
  return range;
}

class Search {
 public:
  explicit Search(const Rewriter* r) : r_(r) {}

  ValueRange of(const Value* value) {
    if (value->dtype() == DataType::boolean) return whole(0, 1);
    if (const auto found = known_.find(value); found != known_.end()) return found->second;
    ValueRange range = stored_in(value->dtype(), unrounded(*value));
    if (is_integer(value->dtype())) narrow_as_index(*value, range);
    return known_[value] = range;
  }

 private:
  ValueRange unrounded(const Value& value) {
    if (const Tensor* tensor = readable_numbers(&value)) return of_constant(*tensor);
    const Layer* layer = value.producer();
    if (const auto extent = is_integer(value.dtype()) ? value.contents().extent() : std::nullopt) {
      const ValueRange range = either(of_size(extent->least), of_size(extent->greatest));
      if (range.fits(DataType::int32) && !(layer && adds_up(*layer))) return range;
    }
    if (!layer || --layers_left_ < 0 || layer->inputs().size() > most_operands) return {};
    if (layer->as<ArgReduce>() || (layer->as<TopK>() && &value == layer->output(1)))
      return up_to_length(*layer);
    if (layer->as<NonZero>()) return either(whole(0, 0), of_size(layer->input(0)->shape().count()));
    if (const Slots slots = moved_slots(*layer); !slots.empty())
      return adds_zeros(*layer) ? either(whole(0, 0), of_any(*layer, slots)) : of_any(*layer, slots);
    if (layer->as<Cast>() || layer->as<TopK>()) return of(layer->input(0));
    if (layer->as<Range>()) return is_integer(value.dtype()) ? of_any(*layer, {0, 1}) : ValueRange{};
    return adds_up(*layer) ? of_sums(*layer) : of_arithmetic(*layer);
  }

  ValueRange of_any(const Layer& layer, const Slots& slots) {
    ValueRange range = of(layer.input(slots.front()));
    for (const std::size_t slot : slots) range = either(range, of(layer.input(slot)));
    return range;
  }

  static bool adds_up(const Layer& layer) {
    return (layer.as<Reduce>() && layer.as<Reduce>()->op == ReduceOp::sum) ||
           (layer.as<Cumulative>() && layer.as<Cumulative>()->op == ReduceOp::sum) ||
           (layer.descriptor() == MatMul{} && layer.inputs().size() == 2);
  }

  /// It holds each partial sum too.
  ValueRange of_sums(const Layer& layer) {
    const ValueRange first = of(layer.input(0));
    if (!first.is_whole) return {};
    if (!layer.as<MatMul>()) return product_of(first, up_to_length(layer));
    const Shape& shape = layer.input(0)->shape();
    const ValueRange second = of(layer.input(1));
    if (shape.rank() == 0 || !second.is_whole) return {};
    return product_of(product_of(first, second), either(whole(0, 0), of_size(shape.dims().back())));
  }

  ValueRange of_arithmetic(const Layer& layer) {
    using enum BinaryOp;
    if (const auto* unary = layer.as<Unary>()) return of_unary(unary->op, of(layer.input(0)));
    if (const auto* reduce = layer.as<Reduce>()) return of_extreme(layer, reduce->op);
    if (layer.as<Clip>()) {
      ValueRange range = of(layer.input(0));
      if (layer.input(1)) range = of_binary(max, range, of(layer.input(1)));
      return layer.input(2) ? of_binary(min, range, of(layer.input(2))) : range;
    }
    const auto op = match::binary_op_of(layer);
    if (!op) return {};
    const ValueRange a = of(layer.input(0));
    const ValueRange b = of(layer.input(1));
    const bool divides = is_integer(layer.output()->dtype()) && (op == div || op == mod || op == fmod);
    return divides ? of_integer_division(*op, a, b) : of_binary(*op, a, b);
  }

  /// The extreme of no elements is an end of the dtype. A mask without elements hides nothing, though.
  ValueRange of_extreme(const Layer& layer, ReduceOp op) {
    const bool has_elements = surely_at_least(layer.input(0)->shape().count(), 1);
    if (op != ReduceOp::max && (op != ReduceOp::min || !has_elements)) return {};
    ValueRange range = of(layer.input(0));
    range.is_whole = range.is_whole && has_elements;
    return range;
  }

  /// A run fails on an index that is outside its table.
  void narrow_as_index(const Value& value, ValueRange& range) const {
    const Value* original = r_ ? r_->original_of(value) : nullptr;
    if (!original || range.fits(DataType::int16)) return;
    for (const Layer* reader : original->consumers() | std::views::take(most_readers)) {
      if (!reader->as<Gather>() || reader->input(1) != original || reader->input(0)->role() != Role::constant)
        continue;
      const Shape& table = reader->input(0)->shape();
      const auto axes = normalized_axes(*reader);
      if (!axes || table.count() == 0) continue;
      const double rows = of_size(table[static_cast<std::size_t>(axes->front())]).high;
      range.low = range.least_finite = std::max(range.low, -rows);
      range.high = std::min(range.high, rows - 1);
    }
  }

  const Rewriter* r_;
  int layers_left_ = most_layers;
  std::unordered_map<const Value*, ValueRange> known_;
};

}  // namespace
}  // namespace ranging

bool ValueRange::fits(DataType dtype) const {
  const ValueRange held = ranging::integers_in(dtype);
  return is_whole && low >= held.low && high <= held.high;
}

ValueRange range_of(const Value& value, const Rewriter* r) { return ranging::Search{r}.of(&value); }

double largest_number(DataType dtype) {
  if (dtype == DataType::float16) return 65504;
  return dtype == DataType::bfloat16 ? 0x1.FEp127 : std::numeric_limits<float>::max();
}

}  // namespace strata::rewriting
