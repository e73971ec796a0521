#include "transforms/precision/known_bounds.hpp"

#include <algorithm>
#include <utility>

#include "strata/layers/reshaping.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/keeping.hpp"
#include "transforms/support/value_range.hpp"

namespace strata::precision {
namespace {

/// Other inputs may give this many times what the samples did.
constexpr double measurement_headroom = 4;

Bound bound_of_integers(const Value& value) {
  const rewriting::ValueRange range = rewriting::range_of(value);
  if (range.fits(DataType::int16) || range.fits(DataType::uint16))
    return Bound::between(range.low, range.high, std::max(1.0, range.high / 4));
  Bound bound = Bound::large();
  bound.low = std::max(bound.low, std::min(range.low, 1.0));
  return bound;
}

/// Exporters put such layers between a weight and its reader.
const Value* before_rearranging(const Value* value) {
  constexpr int farthest = 4;
  for (int step = 0; step < farthest && value && value->producer(); ++step) {
    const Layer& maker = *value->producer();
    if (maker.descriptor().traits().use != DataUse::view && !maker.as<Transpose>() && !maker.as<Cast>())
      break;
    value = maker.input(0);
  }
  return value;
}

}  // namespace

std::size_t width_of(const Value& value) {
  constexpr std::int64_t widest = 1 << 16;
  const std::int64_t size = value.shape().rank() > 0 ? value.shape().dims().back().constant().value_or(0) : 0;
  return size > 1 && size <= widest ? static_cast<std::size_t>(size) : 0;
}

KnownBounds::KnownBounds(const Graph& graph, const Strings& keep, const Ranges* ranges)
    : keep_(keep), ranges_(ranges), entries_(graph.values().size()) {
  for (const Value* value : graph.values()) {
    const Tensor* tensor = value->role() == Role::constant ? value->tensor() : nullptr;
    if (tensor && is_number(tensor->dtype()) && !tensor->sparse()) entry(*value).tensor = tensor;
  }
  for (const Value* output : graph.outputs()) entry(*output).is_output = true;
}

const Bound& KnownBounds::of(const Value* value) {
  Entry& known = entry(*value);
  if (known.bound) return *known.bound;
  const DataType dtype = value->type().innermost().dtype();
  if (known.tensor) {
    survey(*value);
  } else if (is_integer(dtype) || dtype == DataType::boolean) {
    known.bound = bound_of_integers(*value).counted();
  } else {
    known.bound = Bound::assumed();
  }
  return known.bound.value();
}

void KnownBounds::set(const Value& value, Bound bound) {
  if (value.dtype() == DataType::float16) {
    const double largest = rewriting::largest_number(DataType::float16);
    bound.low = std::clamp(bound.low, -largest, largest);
    bound.high = std::clamp(bound.high, -largest, largest);
  }
  entry(value).bound = std::move(bound);
}

kernels::Survey KnownBounds::survey(const Value& value, const kernels::Projection* projection) {
  Entry& known = entry(value);
  kernels::Survey found = kernels::survey(*known.tensor, projection);
  Bound bound = found.least <= found.greatest
                    ? Bound::between(found.least, found.greatest, found.root_mean_square)
                    : Bound{};
  // The sample may have missed the few elements that are not 0.
  if (bound.typical == 0) bound.typical = bound.magnitude();
  known.is_corrupt = found.has_nan || found.has_positive_infinity;
  known.is_finite = !known.is_corrupt && !found.has_negative_infinity;
  if (known.is_finite && width_of(value) > 0 && std::cmp_equal(width_of(value), known.tensor->count())) {
    Floats sizes = to_floats(*known.tensor);
    for (float& size : sizes) size = std::abs(size);
    bound.channels = std::make_shared<const Channels>(Channels{0, Floats(sizes.size()), sizes});
  }
  known.bound = is_floating(value.dtype()) ? std::move(bound) : bound.counted();
  return found;
}

void KnownBounds::check_weights(const Layer& layer, const Value* operand, bool may_mask) {
  operand = before_rearranging(operand);
  if (!tensor_of(operand) || !is_floating(operand->dtype())) return;
  if (!entry(*operand).bound) survey(*operand);
  if ((may_mask ? entry(*operand).is_corrupt : !entry(*operand).is_finite) && !is_kept(layer, keep_))
    throw Fault(Code::bad_value, "the weight '{}' of {} holds a NaN or an infinity", operand->name(),
                layer.location());
}

Bound KnownBounds::with_measurement(const Value& value, Bound bound) const {
  const MeasuredRange* measured = ranges_ ? ranges_->find(value) : nullptr;
  const double largest = measured ? std::max(-measured->min, measured->max) : 0;
  const double reach = measurement_headroom * largest;
  if (!(largest > 0) || (bound.is_proven && bound.magnitude() <= reach)) return bound;
  return Bound::between(bound.low >= 0 ? 0 : -reach, reach, largest / 8);
}

}  // namespace strata::precision
