// Arithmetic by other arithmetic.

#include <cmath>

#include "strata/layers/kinds.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

bool has_sign(const Operand& x) { return is_floating(x.dtype()) || is_signed_integer(x.dtype()); }
Operand negated(const Operand& x) { return x.apply(UnaryOp::neg); }
Operand positive_part(const Operand& x) { return x.apply(UnaryOp::relu); }
Operand inverse(const Operand& x) { return x.apply(UnaryOp::reciprocal); }
Operand clipped(const Operand& x, double low, double high) {
  return x.through(Clip{}, {x.number(low), x.number(high)});
}
double alpha_or(const Site& at, float fallback) { return at.layer.as<Unary>()->alpha.value_or(fallback); }
double beta_or(const Site& at, float fallback) { return at.layer.as<Unary>()->beta.value_or(fallback); }

/// The number in a constant that has one element, and adds no axes to `other`.
std::optional<double> scalar_beside(const Operand& constant, const Operand& other) {
  const auto number = only_number(constant.value());
  return number && (constant.rank() == 0 || constant.rank() <= other.rank()) ? number : std::nullopt;
}

Operand neg_by_mul(const Site& /*at*/, const Operand& x) { return x * -1.0; }
Operand neg_by_sub(const Site& at, const Operand& x) {
  return if_supported(at, Binary{BinaryOp::sub}, {x.number(-0.0), x});
}
Operand sub_by_add(const Site& /*at*/, const Operand& a, const Operand& b) {
  return has_sign(b) ? a + negated(b) : Operand{};
}
Operand add_by_sub(const Site& at, const Operand& a, const Operand& b) {
  const bool subtracts = has_sign(b) && at.supports(Binary{BinaryOp::sub}, {a, b});
  return subtracts ? a - negated(b) : Operand{};
}

Operand abs_by_max(const Site& at, const Operand& x) {
  if (!has_sign(x)) return x;
  return if_supported(at, Variadic{VariadicOp::max}, {x, negated(x)});
}
Operand abs_by_relu(const Site& /*at*/, const Operand& x) {
  return positive_part(x) + positive_part(negated(x));
}

Operand relu_by_max(const Site& /*at*/, const Operand& x) {
  return x.through(Variadic{VariadicOp::max}, {x.number(0)});
}
Operand leaky_relu_by_prelu(const Site& at, const Operand& x) {
  return if_supported(at, Binary{BinaryOp::prelu}, {x, x.number(alpha_or(at, 0.01F))});
}
Operand prelu_by_relu(const Site& /*at*/, const Operand& x, const Operand& slope) {
  return has_sign(x) && is_finite(slope) ? positive_part(x) - positive_part(negated(x)) * slope : Operand{};
}
Operand prelu_by_choice(const Site& /*at*/, const Operand& x, const Operand& slope) {
  return (x < 0).choose(x * slope, x);
}
Operand leaky_relu_by_relu(const Site& at, const Operand& x) {
  return prelu_by_relu(at, x, x.number(alpha_or(at, 0.01F)));
}
Operand hard_sigmoid_by_clip(const Site& at, const Operand& x) {
  return clipped(x * alpha_or(at, 0.2F) + beta_or(at, 0.5F), 0, 1);
}
Operand exponential_linear(const Operand& x, double alpha) {
  return positive_part(x) + (negated(positive_part(negated(x))).apply(UnaryOp::exp) + -1.0).times(alpha);
}
Operand elu_by_exp(const Site& at, const Operand& x) { return exponential_linear(x, alpha_or(at, 1)); }
Operand selu_by_exp(const Site& at, const Operand& x) {
  return exponential_linear(x, alpha_or(at, 1.6732632F)) * beta_or(at, 1.050701F);
}
Operand sigmoid_by_exp(const Site& /*at*/, const Operand& x) {
  return inverse(negated(x).apply(UnaryOp::exp) + 1);
}
Operand softplus_by_exp(const Site& /*at*/, const Operand& x) {
  return positive_part(x) + (negated(x.apply(UnaryOp::abs)).apply(UnaryOp::exp) + 1).apply(UnaryOp::log);
}
Operand softsign_by_abs(const Site& /*at*/, const Operand& x) { return x / (x.apply(UnaryOp::abs) + 1); }

/// The odd polynomial is fitted to `atanh(erf(x))`, for a relative error under 1e-7. Past 4, `erf` rounds
/// to 1.
Operand erf_by_tanh(const Site& /*at*/, const Operand& x) {
  if (!is_floating(x.dtype()) || x.dtype() == DataType::float64) return {};
  const Operand near = clipped(x, -4, 4);
  const Operand square = near * near;
  // In powers of `square / 16`, so that no coefficient is too small for 16 bits.
  const Operand unit = square * 0.0625;
  constexpr std::array coefficients{1.12837927,    0.102769055,    -0.000191826135, -0.000619790375,
                                    8.76402094e-5, -5.66908921e-6, 1.41897473e-7};
  const auto coefficient = [&](int power) { return std::ldexp(nth(coefficients, power), 4 * power); };
  Operand sum = unit * coefficient(6);
  for (int power = 5; power > 0; --power) sum = (sum + coefficient(power)) * unit;
  return ((sum + coefficient(0)) * near).apply(UnaryOp::tanh);
}

Operand sign_by_choice(const Site& /*at*/, const Operand& x) {
  return (x > 0).choose(x.number(1), has_sign(x) ? (x < 0).choose(x.number(-1), x) : x);
}
Operand ceil_by_floor(const Site& at, const Operand& x) {
  return negated(if_supported(at, Unary{UnaryOp::floor}, {negated(x)}));
}
Operand floor_by_ceil(const Site& at, const Operand& x) {
  return negated(if_supported(at, Unary{UnaryOp::ceil}, {negated(x)}));
}
Operand tan_by_sin(const Site& /*at*/, const Operand& x) {
  return x.apply(UnaryOp::sin) / x.apply(UnaryOp::cos);
}

Operand reciprocal_by_div(const Site& at, const Operand& x) {
  return if_supported(at, Binary{BinaryOp::div}, {x.number(1), x});
}
Operand reciprocal_by_pow(const Site& at, const Operand& x) {
  return if_supported(at, Binary{BinaryOp::pow}, {x, x.number(-1)});
}
Operand sqrt_by_pow(const Site& at, const Operand& x) {
  return if_supported(at, Binary{BinaryOp::pow}, {x, x.number(0.5)});
}
Operand div_by_reciprocal(const Site& at, const Operand& a, const Operand& b) {
  return is_floating(a.dtype()) && !at.r.rounding_matters() ? a * inverse(b) : Operand{};
}

/// Whole and half exponents.
Operand pow_by_mul(const Site& /*at*/, const Operand& x, const Operand& exponent) {
  constexpr double greatest = 8;
  const double power = scalar_beside(exponent, x).value_or(0);
  const double size = std::abs(power);
  const bool is_natural = power == std::floor(size);
  if (size == 0 || size > greatest || std::fmod(size, 0.5) != 0 || !(is_natural || is_floating(x.dtype())))
    return {};
  const Operand base = power < 0 ? inverse(x) : x;
  Operand result = size == std::floor(size) ? Operand{} : base.apply(UnaryOp::sqrt);
  for (int factor = 1; factor <= size; ++factor) result = result ? result * base : base;
  return result;
}
Operand pow_by_exp(const Site& /*at*/, const Operand& base, const Operand& x) {
  const double number = scalar_beside(base, x).value_or(0);
  if (!is_floating(base.dtype()) || !std::isfinite(number) || number <= 0 || number == 1) return {};
  return (x.cast(base.dtype()) * std::log(number)).apply(UnaryOp::exp);
}

/// Integers divide toward zero.
Operand fmod_by_div(const Site& /*at*/, const Operand& a, const Operand& b) {
  return is_integer(a.dtype()) ? a - a / b * b : Operand{};
}
Operand mod_by_fmod(const Site& /*at*/, const Operand& a, const Operand& b) {
  if (!is_integer(a.dtype())) return {};
  const auto is_natural = [](const Operand& x) {
    const auto extent = x.value()->contents().extent();
    return !has_sign(x) || (extent && surely_at_least(extent->least, 0));
  };
  const Operand rest = a.apply(BinaryOp::fmod, b);
  if (is_natural(a) && is_natural(b)) return rest;
  return rest + ((is_natural(b) ? rest : rest * b.apply(UnaryOp::sign)) < 0).cast(a.dtype()) * b;
}

template <BinaryOp Op>
Operand extreme_as_binary(const Site& at, const Operand& a, const Operand& b) {
  return if_supported(at, Binary{Op}, {a, b});
}
template <VariadicOp Op>
Operand extreme_by_clip(const Site& at, const Operand& a, const Operand& b) {
  const auto [x, bound] = only_number(b.value()) ? std::pair{a, b} : std::pair{b, a};
  const auto number = scalar_beside(bound, x);
  if (!number || std::isnan(*number)) return {};
  if (Op == VariadicOp::max && number == 0 && at.supports(Unary{UnaryOp::relu}, {x})) return positive_part(x);
  // A bound that is left out is a finite one.
  const Operand end = reshaped_weights(at, bound, {});
  const double infinity = std::numeric_limits<double>::infinity();
  const Operand open =
      is_floating(x.dtype()) ? x.number(Op == VariadicOp::max ? infinity : -infinity) : Operand{};
  return if_supported(at, Clip{},
                      Op == VariadicOp::max ? std::vector{x, end, open} : std::vector{x, open, end});
}
template <VariadicOp Opposite>
Operand extreme_by_opposite(const Site& at, const Operand& a, const Operand& b) {
  if (!is_floating(a.dtype()) || !at.supports(Variadic{Opposite}, {a, b})) return {};
  return negated(negated(a).through(Variadic{Opposite}, {negated(b)}));
}
/// A NaN on either side is the result.
template <BinaryOp Beats>
Operand extreme_by_choice(const Site& /*at*/, const Operand& a, const Operand& b) {
  if (is_finite(a)) return a.apply(Beats, b).choose(a, b);
  const Operand best = b.apply(Beats, a).choose(b, a);
  return is_finite(b) ? best : b.apply(BinaryOp::equal, b).choose(best, b);
}

Outcome extreme_in_pairs(const Site& at, const Variadic& layer) {
  if (at.layer.inputs().size() == 2 || (layer.op != VariadicOp::min && layer.op != VariadicOp::max))
    return no_match;
  Operand result;
  for (const Operand& next : at.inputs()) result = result ? result.through(layer, {next}) : next;
  return result;
}

Outcome clip_with_both_bounds(const Site& at, const Clip& layer) {
  const Operand x = at.input(0);
  if (x.dtype() != DataType::float32) return no_match;
  const auto bound = [&](std::size_t slot, double open) {
    return at.input(slot) ? at.input(slot) : x.number(open);
  };
  constexpr double largest = std::numeric_limits<float>::max();
  return at.offer(layer, {x, bound(1, -largest), bound(2, largest)});
}

/// The range of the codes holds 0, and data that is all 0 gets a scale of 1.
Outcome dynamic_quantize_by_reductions(const Site& at, const DynamicQuantize& /*layer*/) {
  const Operand x = at.input(0);
  const Operand below = positive_part(negated(x.through(Reduce{ReduceOp::min, false})));
  const Operand range = positive_part(x.through(Reduce{ReduceOp::max, false})) + below;
  const Operand scale = (range > 0).choose(range / 255, x.number(1));
  const Operand zero_point = (below / scale).apply(UnaryOp::round).cast(DataType::uint8);
  return values_of({x.through(Quantize{}, {scale, zero_point}), scale, zero_point});
}

}  // namespace

std::span<const Rule> arithmetic_alternatives() {
  using enum UnaryOp;
  using enum BinaryOp;
  using Of = VariadicOp;
  static constexpr std::array all{formula<neg, neg_by_mul>(),
                                  formula<neg, neg_by_sub>(),
                                  formula<sub, sub_by_add>(),
                                  formula<add, add_by_sub>(),
                                  formula<abs, abs_by_max>(),
                                  formula<abs, abs_by_relu>(),
                                  formula<relu, relu_by_max>(),
                                  formula<leaky_relu, leaky_relu_by_prelu>(),
                                  formula<leaky_relu, leaky_relu_by_relu>(),
                                  formula<prelu, prelu_by_relu>(),
                                  formula<prelu, prelu_by_choice>(),
                                  formula<hard_sigmoid, hard_sigmoid_by_clip>(),
                                  formula<elu, elu_by_exp>(),
                                  formula<selu, selu_by_exp>(),
                                  formula<sigmoid, sigmoid_by_exp>(),
                                  formula<softplus, softplus_by_exp>(),
                                  formula<softsign, softsign_by_abs>(),
                                  formula<erf, erf_by_tanh>(),
                                  formula<sign, sign_by_choice>(),
                                  formula<ceil, ceil_by_floor>(),
                                  formula<floor, floor_by_ceil>(),
                                  formula<tan, tan_by_sin>(),
                                  formula<reciprocal, reciprocal_by_div>(),
                                  formula<reciprocal, reciprocal_by_pow>(),
                                  formula<sqrt, sqrt_by_pow>(),
                                  formula<div, div_by_reciprocal>(),
                                  formula<pow, pow_by_mul>(),
                                  formula<pow, pow_by_exp>(),
                                  formula<fmod, fmod_by_div>(),
                                  formula<mod, mod_by_fmod>(),
                                  formula<Of::max, extreme_as_binary<max>>(),
                                  formula<Of::min, extreme_as_binary<min>>(),
                                  formula<Of::max, extreme_by_clip<Of::max>>(),
                                  formula<Of::min, extreme_by_clip<Of::min>>(),
                                  formula<Of::max, extreme_by_opposite<Of::min>>(),
                                  formula<Of::min, extreme_by_opposite<Of::max>>(),
                                  formula<Of::max, extreme_by_choice<greater>>(),
                                  formula<Of::min, extreme_by_choice<less>>(),
                                  rule<extreme_in_pairs>(),
                                  rule<clip_with_both_bounds>(),
                                  rule<dynamic_quantize_by_reductions>()};
  return all;
}

}  // namespace strata::decomposition
