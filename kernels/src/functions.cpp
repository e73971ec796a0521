#include "functions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace strata::kernels {
namespace {

using F = double;
using I = std::int64_t;

F logistic(F x) { return 1 / (1 + std::exp(-x)); }
F soft_relu(F x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }
/// Its product is rounded as in float32, so that it is 0 at -3 for a slope of 1/6.
F ramp(F x, F slope, F offset) {
  const F product = std::clamp(slope * x, -0x1p100, 0x1p100);
  return std::clamp(static_cast<float>(product) + offset, 0.0, 1.0);
}

std::uint64_t bits_of(I number) { return static_cast<std::uint64_t>(number); }
I wrapped(std::uint64_t bits) { return static_cast<I>(bits); }

I floor_remainder(I a, I b) {
  const I rest = b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

I integer_power(I base, I exponent) {
  std::uint64_t power = 1;
  for (; exponent > 0; --exponent) power *= bits_of(base);
  return wrapped(power);
}

}  // namespace

Function<double> float_function(UnaryOp op) {
  using enum UnaryOp;
  switch (op) {
    case abs: return [](F x, F, F) -> F { return std::abs(x); };
    case acos: return [](F x, F, F) -> F { return std::acos(x); };
    case acosh: return [](F x, F, F) -> F { return std::acosh(x); };
    case asin: return [](F x, F, F) -> F { return std::asin(x); };
    case asinh: return [](F x, F, F) -> F { return std::asinh(x); };
    case atan: return [](F x, F, F) -> F { return std::atan(x); };
    case atanh: return [](F x, F, F) -> F { return std::atanh(x); };
    case ceil: return [](F x, F, F) -> F { return std::ceil(x); };
    case cos: return [](F x, F, F) -> F { return std::cos(x); };
    case cosh: return [](F x, F, F) -> F { return std::cosh(x); };
    case erf: return [](F x, F, F) -> F { return std::erf(x); };
    case exp: return [](F x, F, F) -> F { return std::exp(x); };
    case expm1: return [](F x, F, F) -> F { return std::expm1(x); };
    case floor: return [](F x, F, F) -> F { return std::floor(x); };
    case log: return [](F x, F, F) -> F { return std::log(x); };
    case log1p: return [](F x, F, F) -> F { return std::log1p(x); };
    case sin: return [](F x, F, F) -> F { return std::sin(x); };
    case sinh: return [](F x, F, F) -> F { return std::sinh(x); };
    case sqrt: return [](F x, F, F) -> F { return std::sqrt(x); };
    case tan: return [](F x, F, F) -> F { return std::tan(x); };
    case tanh: return [](F x, F, F) -> F { return std::tanh(x); };
    case round: return [](F x, F, F) -> F { return std::nearbyint(x); };
    case neg: return [](F x, F, F) -> F { return -x; };
    case reciprocal: return [](F x, F, F) -> F { return 1 / x; };
    case sign: return [](F x, F, F) -> F { return x == 0 ? 0 : std::copysign(1, x); };
    case is_nan: return [](F x, F, F) -> F { return std::isnan(x); };
    case is_inf: return [](F x, F, F) -> F { return std::isinf(x); };
    case is_negative_inf: return [](F x, F, F) -> F { return x == -HUGE_VAL; };
    case is_positive_inf: return [](F x, F, F) -> F { return x == HUGE_VAL; };
    case always_false: return [](F, F, F) -> F { return 0; };
    case affine: return [](F x, F alpha, F beta) -> F { return alpha * x + beta; };
    case relu: return [](F x, F, F) -> F { return x < 0 ? 0 : x; };
    case leaky_relu: return [](F x, F alpha, F) -> F { return x < 0 ? alpha * x : x; };
    case thresholded_relu: return [](F x, F alpha, F) -> F { return x > alpha ? x : 0; };
    case elu: return [](F x, F alpha, F) -> F { return x < 0 ? alpha * std::expm1(x) : x; };
    case selu: return [](F x, F alpha, F beta) -> F { return beta * (x < 0 ? alpha * std::expm1(x) : x); };
    case celu: return [](F x, F alpha, F) -> F { return x < 0 ? alpha * std::expm1(x / alpha) : x; };
    case shrink:
      return [](F x, F alpha, F beta) -> F { return x < -alpha ? x + beta : x > alpha ? x - beta : 0; };
    case sigmoid: return [](F x, F, F) -> F { return logistic(x); };
    case swish: return [](F x, F alpha, F) -> F { return x * logistic(alpha * x); };
    case hard_sigmoid: return [](F x, F alpha, F beta) -> F { return ramp(x, alpha, beta); };
    case hard_swish: return [](F x, F, F) -> F { return x * ramp(x, 1.0F / 6, 0.5); };
    case softplus: return [](F x, F, F) -> F { return soft_relu(x); };
    case parametric_softplus: return [](F x, F alpha, F beta) -> F { return alpha * soft_relu(beta * x); };
    case mish: return [](F x, F, F) -> F { return x * std::tanh(soft_relu(x)); };
    case softsign: return [](F x, F, F) -> F { return x / (1 + std::abs(x)); };
    case scaled_tanh: return [](F x, F alpha, F beta) -> F { return alpha * std::tanh(beta * x); };
    case gelu: return [](F x, F, F) -> F { return x * std::erfc(-x / std::numbers::sqrt2) / 2; };
    case gelu_tanh:
      return [](F x, F, F) -> F {
        return x * logistic(std::sqrt(8 / std::numbers::pi) * (x + 0.044715 * x * x * x));
      };
    default: return nullptr;
  }
}

Function<double> float_function(BinaryOp op) {
  using enum BinaryOp;
  switch (op) {
    case add: return [](F a, F b, F) -> F { return a + b; };
    case sub: return [](F a, F b, F) -> F { return a - b; };
    case mul: return [](F a, F b, F) -> F { return a * b; };
    case div: return [](F a, F b, F) -> F { return a / b; };
    case pow: return [](F a, F b, F) -> F { return std::pow(a, b); };
    case fmod: return [](F a, F b, F) -> F { return std::fmod(a, b); };
    case min: return [](F a, F b, F) -> F { return std::isnan(b) ? b : std::min(a, b); };
    case max: return [](F a, F b, F) -> F { return std::isnan(b) ? b : std::max(a, b); };
    case prelu: return [](F a, F b, F) -> F { return a > 0 ? a : a * b; };
    case equal: return [](F a, F b, F) -> F { return a == b; };
    case less: return [](F a, F b, F) -> F { return a < b; };
    case less_equal: return [](F a, F b, F) -> F { return a <= b; };
    case greater: return [](F a, F b, F) -> F { return a > b; };
    case greater_equal: return [](F a, F b, F) -> F { return a >= b; };
    default: return nullptr;
  }
}

Function<std::int64_t> integer_function(UnaryOp op) {
  using enum UnaryOp;
  switch (op) {
    case abs: return [](I x, I, I) -> I { return x < 0 ? wrapped(-bits_of(x)) : x; };
    case neg: return [](I x, I, I) -> I { return wrapped(-bits_of(x)); };
    case relu: return [](I x, I, I) -> I { return std::max<I>(x, 0); };
    case sign: return [](I x, I, I) -> I { return std::clamp<I>(x, -1, 1); };
    case bitwise_not: return [](I x, I, I) -> I { return ~x; };
    case logical_not: return [](I x, I, I) -> I { return x == 0; };
    default: return nullptr;
  }
}

Function<std::int64_t> integer_function(BinaryOp op) {
  using enum BinaryOp;
  switch (op) {
    case add: return [](I a, I b, I) -> I { return wrapped(bits_of(a) + bits_of(b)); };
    case sub: return [](I a, I b, I) -> I { return wrapped(bits_of(a) - bits_of(b)); };
    case mul: return [](I a, I b, I) -> I { return wrapped(bits_of(a) * bits_of(b)); };
    case div: return [](I a, I b, I) -> I { return b == -1 ? wrapped(-bits_of(a)) : a / b; };
    case pow: return [](I a, I b, I) -> I { return integer_power(a, b); };
    case mod: return [](I a, I b, I) -> I { return floor_remainder(a, b); };
    case fmod: return [](I a, I b, I) -> I { return b == -1 ? 0 : a % b; };
    case min: return [](I a, I b, I) -> I { return std::min(a, b); };
    case max: return [](I a, I b, I) -> I { return std::max(a, b); };
    case logical_and:
    case bitwise_and: return [](I a, I b, I) -> I { return a & b; };
    case logical_or:
    case bitwise_or: return [](I a, I b, I) -> I { return a | b; };
    case logical_xor:
    case bitwise_xor: return [](I a, I b, I) -> I { return a ^ b; };
    case shift_left: return [](I a, I b, I) -> I { return wrapped(bits_of(a) << bits_of(b)); };
    case shift_right: return [](I a, I b, I) -> I { return wrapped(bits_of(a) >> bits_of(b)); };
    case equal: return [](I a, I b, I) -> I { return a == b; };
    case less: return [](I a, I b, I) -> I { return a < b; };
    case less_equal: return [](I a, I b, I) -> I { return a <= b; };
    case greater: return [](I a, I b, I) -> I { return a > b; };
    case greater_equal: return [](I a, I b, I) -> I { return a >= b; };
    default: return nullptr;
  }
}

std::pair<float, float> parameters_of(const Unary& layer) {
  const auto with_defaults = [&](float alpha, float beta) {
    return std::pair{layer.alpha.value_or(alpha), layer.beta.value_or(beta)};
  };
  switch (layer.op) {
    case UnaryOp::leaky_relu: return with_defaults(0.01F, 0);
    case UnaryOp::hard_sigmoid: return with_defaults(0.2F, 0.5F);
    case UnaryOp::selu: return with_defaults(1.67326319F, 1.05070102F);
    case UnaryOp::shrink: return with_defaults(0.5F, 0);
    case UnaryOp::affine: return with_defaults(1, 0);
    default: return with_defaults(1, 1);
  }
}

}  // namespace strata::kernels
