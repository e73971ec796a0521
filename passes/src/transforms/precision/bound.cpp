#include "transforms/precision/bound.hpp"

#include <algorithm>

namespace strata::precision {
namespace {

/// How many times its typical size a value without a bound is taken to reach.
constexpr double assumed_reach = 256;
/// Bounds stop growing here, far past every float, so that no infinity meets a 0.
constexpr double ceiling = 1e100;

Bound derived(double low, double high, double typical, const Bound& a, const Bound& b) {
  Bound result = a.mapped(low, high, typical);
  result.is_proven = a.is_proven && b.is_proven;
  result.products = std::max(a.products, b.products);
  return result;
}

/// The largest size of each channel.
Floats box_of(const Bound& x, std::size_t width) {
  const Channels channels = x.channels_for(width);
  Floats box(width);
  for (std::size_t i = 0; i < width; ++i)
    box[i] = static_cast<float>(
        std::min(channels.radius * channels.gains[i] + channels.offsets[i], x.magnitude()));
  return box;
}

/// The channels of the operand that has a radius, changed by the largest sizes of the other.
std::shared_ptr<const Channels> combined(const Bound& a, const Bound& b, std::size_t width, bool multiplies) {
  constexpr double largest_followed = 1e18;
  const bool is_worthwhile = width > 0 && (a.channels || b.channels) && a.is_proven && b.is_proven &&
                             std::max(a.magnitude(), b.magnitude()) < largest_followed;
  if (!is_worthwhile) return nullptr;
  const bool is_first = a.channels && a.channels->radius > 0;
  Channels result = (is_first ? a : b).channels_for(width);
  const Floats box = box_of(is_first ? b : a, width);
  for (std::size_t i = 0; i < width; ++i) {
    result.gains[i] *= multiplies ? box[i] : 1;
    result.offsets[i] = multiplies ? result.offsets[i] * box[i] : result.offsets[i] + box[i];
  }
  return std::make_shared<const Channels>(std::move(result));
}

/// Where an operand has no bound, these limits are one. Where it has, they may be tighter.
Bound saturated(const Bound& x, double low, double high) {
  return Bound::between(low, high, std::min(low < 0 ? x.typical : 0.5, std::max(-low, high)));
}

/// For a function that makes no element larger, and none less than `floor`.
Bound rectified(const Bound& x, double floor) {
  Bound result = x.mapped(std::max(std::min(x.low, 0.0), floor), std::max(x.high, 0.0), x.typical);
  result.channels = x.channels;
  result.units = x.units;
  return result;
}

Bound unknown_from(const Bound& x) {
  Bound result = Bound::large();
  result.products = x.products;
  return result;
}

Bound absolute(const Bound& x) {
  Bound result = x.mapped(std::max({x.low, -x.high, 0.0}), x.magnitude(), x.typical);
  result.channels = x.channels;
  result.units = x.units;
  return result;
}

Bound extreme_of(bool is_max, const Bound& a, const Bound& b) {
  const auto pick = [&](double x, double y) { return is_max ? std::max(x, y) : std::min(x, y); };
  // A limit that is far away says nothing of the typical size.
  const double typical = a.is_fixed() ? b.typical : b.is_fixed() ? a.typical : std::max(a.typical, b.typical);
  Bound result = derived(pick(a.low, b.low), pick(a.high, b.high), typical, a, b);
  result.units = std::min(std::max(a.units, b.units), result.magnitude());
  return result;
}

}  // namespace

Bound Bound::between(double low, double high, double typical) { return Bound{}.mapped(low, high, typical); }

Bound Bound::assumed(double typical) {
  return Bound{.is_proven = false}.mapped(-assumed_reach * typical, assumed_reach * typical, typical);
}

Bound Bound::large(double typical) {
  const double reach = std::max(0x1p24, assumed_reach * typical);
  return Bound{.is_proven = false}.mapped(-reach, reach, typical);
}

Bound Bound::mapped(double new_low, double new_high, double new_typical) const {
  Bound result{std::clamp(new_low, -ceiling, ceiling), std::clamp(new_high, -ceiling, ceiling), 0, is_proven,
               products};
  result.typical = std::min(std::max({new_typical, result.low, -result.high}), result.magnitude());
  return result;
}

Bound Bound::counted() const {
  Bound result = *this;
  result.units = magnitude();
  return result;
}

Bound Bound::rearranged() const {
  Bound result = mapped(low, high, typical);
  result.units = units;
  result.is_input = is_input;
  return result;
}

Channels Bound::channels_for(std::size_t count) const {
  if (channels && channels->offsets.size() == count) return *channels;
  return {0, Floats(count), Floats(count, static_cast<float>(std::min(magnitude(), 1e38)))};
}

Bound either(const Bound& a, const Bound& b) {
  Bound result =
      derived(std::min(a.low, b.low), std::max(a.high, b.high), std::max(a.typical, b.typical), a, b);
  result.units = std::max(a.units, b.units);
  result.is_input = a.is_input || b.is_input;
  return result;
}

Bound sum_of(const Bound& a, const Bound& b, std::size_t width) {
  const double typical = std::sqrt(a.typical * a.typical + b.typical * b.typical);
  Bound result = derived(a.low + b.low, a.high + b.high, typical, a, b);
  result.channels = combined(a, b, width, false);
  const auto keeps_units = [](const Bound& term) { return term.units > 0 || term.is_fixed(); };
  if (keeps_units(a) && keeps_units(b)) result.units = a.units + b.units;
  return result;
}

Bound product_of(const Bound& a, const Bound& b, std::size_t width) {
  const auto [low, high] =
      std::ranges::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  Bound result = derived(low, high, a.typical * b.typical, a, b);
  result.channels = combined(a, b, width, true);
  if (a.is_fixed() || b.is_fixed()) result.units = a.units * b.magnitude() + b.units * a.magnitude();
  return result;
}

Bound power_of(const Bound& x, double exponent) {
  const Bound size = absolute(x);
  if (exponent < 0 && size.low == 0) {
    Bound result = unknown_from(x);
    if (x.low >= 0) result.low = 0;
    return result;
  }
  const auto [least, most] =
      std::ranges::minmax({std::pow(size.low, exponent), std::pow(size.high, exponent)});
  const bool may_be_negative = x.low < 0 && std::abs(std::fmod(exponent, 2)) == 1;
  return x.mapped(may_be_negative ? -most : least, most, std::pow(x.typical, exponent));
}

Bound bound_of(const Unary& function, const Bound& x) {
  using enum UnaryOp;
  const auto alpha = [&](float otherwise) { return double{function.alpha.value_or(otherwise)}; };
  const auto times = [](const Bound& y, double factor) { return product_of(y, Bound::exactly(factor)); };
  switch (function.op) {
    case abs: return absolute(x);
    case neg: {
      Bound result = times(x, -1);
      result.channels = x.channels;
      return result;
    }
    case relu: return rectified(x, 0);
    case gelu:
    case gelu_tanh:
    case hard_swish:
    case mish: return rectified(x, -0.375);
    case swish: return rectified(x, alpha(1) >= 1 ? -0.375 : -HUGE_VAL);
    case thresholded_relu: return rectified(x, -HUGE_VAL);
    case leaky_relu: return either(rectified(x, 0), times(x, alpha(0.01F)));
    case elu:
    case celu: return either(rectified(x, 0), saturated(x, -std::abs(alpha(1)), std::abs(alpha(1))));
    case selu:
      return times(bound_of(Unary{elu, function.alpha.value_or(1.6733F)}, x),
                   function.beta.value_or(1.0508F));
    case softplus: return x.mapped(0, std::max(x.high, 0.0) + 1, std::max(x.typical, 0.5));
    case sigmoid:
    case hard_sigmoid: return saturated(x, 0, 1);
    case cos:
    case sign: return Bound::between(-1, 1, 1);
    case erf:
    case sin:
    case softsign:
    case tanh: return saturated(x, -1, 1);
    case scaled_tanh: return times(Bound::between(-1, 1, 1), alpha(1));
    case acos:
    case asin:
    case atan: return Bound::between(-4, 4, 1);
    // No float has a larger logarithm.
    case acosh:
    case asinh:
    case atanh:
    case log:
    case log1p: return Bound::between(-104, 104, 1);
    case exp: return x.mapped(0, std::exp(x.high), 1);
    case cosh:
    case expm1:
    case sinh: return x.mapped(-std::exp(x.magnitude()), std::exp(x.magnitude()), 1);
    case sqrt: return power_of(x, 0.5);
    case reciprocal: return power_of(x, -1);
    case ceil:
    case floor:
    case round: return x.mapped(std::floor(x.low), std::ceil(x.high), std::max(x.typical, 1.0)).counted();
    case affine: return sum_of(times(x, alpha(1)), Bound::exactly(function.beta.value_or(0)));
    default: return unknown_from(x);
  }
}

Bound bound_of(BinaryOp op, const Bound& a, const Bound& b, std::size_t width) {
  using enum BinaryOp;
  switch (op) {
    case add: return sum_of(a, b, width);
    case sub: return sum_of(a, bound_of(Unary{UnaryOp::neg}, b), width);
    case mul: return product_of(a, b, width);
    case div: return product_of(a, power_of(b, -1), width);
    case pow: return b.is_fixed() ? power_of(a, b.low) : unknown_from(a);
    case min:
    case max: return extreme_of(op == max, a, b);
    case prelu: return either(rectified(a, 0), product_of(a, b));
    case mod:
    case fmod: {
      const Bound rest = b.mapped(-b.magnitude(), b.magnitude(), b.typical);
      return a.units > 0 ? rest.counted() : rest;
    }
    default: return unknown_from(a);
  }
}

}  // namespace strata::precision
