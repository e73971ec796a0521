#include "support/arithmetic.hpp"

#include <bit>
#include <cmath>

#include "strata/graph/expression.hpp"
#include "strata/graph/rule_tools.hpp"
#include "strata/graph/solving.hpp"
#include "support/rounded_floats.hpp"

namespace strata {
namespace {

using Accuracy = Ratio::Accuracy;

constexpr double float_integers = 1 << 24;

bool is_wide_float(DataType dtype) { return dtype == DataType::float32 || dtype == DataType::float64; }

/// The value of a formula in doubles, which do not overflow. Quotients and remainders count as large as can
/// be.
double approximate(const detail::Expression& formula,
                   const std::function<std::int64_t(const Symbol&)>& size) {
  using Op = detail::Expression::Op;
  if (formula.op == Op::leaf)
    return static_cast<double>(formula.leaf.substitute(size).constant().value_or(0));
  double value = approximate(formula.operands.front(), size);
  for (const detail::Expression& operand : std::span{formula.operands}.subspan(1)) {
    const double next = approximate(operand, size);
    switch (formula.op) {
      case Op::add: value += next; break;
      case Op::subtract: value -= next; break;
      case Op::multiply: value *= next; break;
      case Op::floor_divide: value /= std::max(std::abs(next), 1.0); break;
      case Op::modulo: value = next; break;
      default: value = formula.op == Op::min ? std::min(value, next) : std::max(value, next);
    }
  }
  return formula.op == Op::negate ? -value : value;
}

/// The sizes of a tensor that exists multiply without overflow, but other arithmetic on them need not.
Dim fit_int64(Inference& in, const Dim& dim) {
  const Bounds bounds = dim.bounds();
  if (dim.is_constant() || (bounds.low != Bounds::no_low && bounds.high != Bounds::no_high)) return dim;
  constexpr std::int64_t ordinary = 64;
  const detail::Expression formula = detail::expression_of(dim);
  const auto overflows_with = [&](const Symbol* largest) {
    const auto size = [&](const Symbol& symbol) {
      const bool is_largest = largest != nullptr && symbol == *largest;
      return std::clamp(is_largest ? limits::input_dim : ordinary, symbol.bounds.low, symbol.bounds.high);
    };
    return std::abs(approximate(formula, size)) >= 0x1p63;
  };
  if (!std::ranges::any_of(dim.symbols(), overflows_with)) return dim;
  if (overflows_with(nullptr)) return {};
  in.assume("sizes that are held as int64 fit in it");
  return dim;
}

Element fit(Inference& in, const Dim& dim, DataType dtype) {
  if (dtype == DataType::boolean || !dim.is_known()) return dim;
  if (dtype == DataType::int64) return fit_int64(in, dim);
  if (!is_integer(dtype)) return {};
  const int bits = std::min(bit_width(dtype) - (is_signed_integer(dtype) ? 1 : 0), 62);
  const std::int64_t highest = (std::int64_t{1} << bits) - 1;
  const std::int64_t lowest = is_signed_integer(dtype) ? -highest - 1 : 0;
  if (surely_at_least(dim, lowest) && surely_at_least(highest, dim)) return dim;
  if (dim.is_constant() || bit_width(dtype) < 32 || (lowest == 0 && !surely_at_least(dim, 0))) return {};
  in.assume(text("sizes that are held as {} fit in it", dtype));
  return dim;
}

Element round_to(double number, DataType dtype) {
  if (dtype == DataType::float64) return number;
  if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max()) return {};
  if (dtype == DataType::float32) return double{static_cast<float>(number)};
  // Runtimes differ in when they round 16-bit floats, so only what needs no rounding is kept.
  int exponent = 0;
  const double digits = std::ldexp(std::frexp(number, &exponent), dtype == DataType::float16 ? 11 : 8);
  const bool is_exact = bit_width(dtype) == 16 && digits == std::trunc(digits) && std::abs(exponent) < 14;
  return is_exact ? Element{number} : Element{};
}

Element from_ratio(Ratio ratio) {
  const auto numerator = ratio.numerator.constant();
  const auto denominator = ratio.denominator.constant();
  if (!is_known(ratio)) return {};
  if (!numerator || !denominator) return ratio;
  const auto number = static_cast<double>(*numerator);
  return ratio.accuracy == Accuracy::exact && std::abs(number) < float_integers
             ? Element{number / static_cast<double>(*denominator)}
             : Element{};
}

Dim compare(Inference& in, BinaryOp op, const Dim& a, const Dim& b) {
  switch (op) {
    case BinaryOp::less: return 1 - is_at_least(in, a, b);
    case BinaryOp::less_equal: return is_at_least(in, b, a);
    case BinaryOp::greater: return 1 - is_at_least(in, b, a);
    case BinaryOp::greater_equal: return is_at_least(in, a, b);
    case BinaryOp::equal:
      return equal(a, b).is_false() ? 0 : is_at_least(in, a, b) + is_at_least(in, b, a) - 1;
    default: return {};
  }
}

Dim power(const Dim& base, const Dim& exponent) {
  const std::int64_t times = exponent.constant().value_or(-1);
  if (times < 0 || times > 62) return {};
  const Dim result = product(Dims(static_cast<std::size_t>(times), base));
  // Runtimes take powers in double precision.
  return std::abs(static_cast<double>(result.constant().value_or(0))) < 0x1p53 ? result : Dim{};
}

Dim apply_to_integers(Inference& in, BinaryOp op, const Dim& a, const Dim& b) {
  switch (op) {
    case BinaryOp::add: return a + b;
    case BinaryOp::sub: return a - b;
    case BinaryOp::mul: return a * b;
    case BinaryOp::div:
      if (!in.knows_at_least(a, 0) || !in.knows_at_least(b, 0)) return trunc_div(a, b);
      return floor_div(b.is_constant() && !a.follows_from_inputs() ? steadied(in, a - b + 1, b) + b - 1 : a,
                       b);
    case BinaryOp::mod: return mod(a, b);
    case BinaryOp::fmod: return a - b * trunc_div(a, b);
    case BinaryOp::pow: return power(a, b);
    case BinaryOp::min: return min(a, b);
    case BinaryOp::max: return max(a, b);
    case BinaryOp::logical_and: return a == 0 || b == 0 ? 0 : min(a, b);
    case BinaryOp::logical_or: return a == 1 || b == 1 ? 1 : max(a, b);
    case BinaryOp::logical_xor: return mod(a + b, 2);
    case BinaryOp::shift_left: return a * power(2, b);
    case BinaryOp::shift_right: return floor_div(a, power(2, b));
    default: return compare(in, op, a, b);
  }
}

Dim compute_integers(Inference& in, BinaryOp op, const Dim& a, const Dim& b) {
  const Dim result = apply_to_integers(in, op, a, b);
  using enum BinaryOp;
  const bool decides = op == min || op == max || op == equal || op == less || op == less_equal ||
                       op == greater || op == greater_equal;
  if (!decides || (a.is_constant() && b.is_constant())) return result;
  detail::RuleTools{in}.note_default_ranges(result, std::array{a, b}, [&](std::span<const Dim> dims) {
    return apply_to_integers(in, op, dims[0], dims[1]);
  });
  return result;
}

Element compute_numbers(Inference& in, BinaryOp op, double a, double b, DataType dtype) {
  if (std::isnan(a) || std::isnan(b)) return {};
  switch (op) {
    case BinaryOp::add: return round_to(a + b, dtype);
    case BinaryOp::sub: return round_to(a - b, dtype);
    case BinaryOp::mul: return round_to(a * b, dtype);
    case BinaryOp::div: return b == 0 ? Element{} : round_to(a / b, dtype);
    case BinaryOp::fmod: return round_to(std::fmod(a, b), dtype);
    case BinaryOp::min: return std::min(a, b);
    case BinaryOp::max: return std::max(a, b);
    case BinaryOp::pow: {
      // Libraries agree on a power only where it is exact.
      const double result = std::pow(a, b);
      const bool is_exact = exact_ratio(result) && (b == std::trunc(b) || (b == 0.5 && result * result == a));
      return is_exact ? round_to(result, dtype) : Element{};
    }
    default: return compare(in, op, a > b ? 1 : 0, a < b ? 1 : 0);
  }
}

/// floor(x * factor) in float32 is floor(x * p / q), for a whole x >= 0 with x * p below 2^23, if
/// the factor is p / q rounded to float32, and is too small by no more than 2^-25 of itself.
/// Where x * p / q is whole, the product then rounds to it or above. Elsewhere it lies at least
/// 1 / q from a whole number, which is more than both roundings together. 0.7 qualifies; 1.3 does not.
Element scale_by_fraction(const Ratio& x, double factor) {
  // Any float is near some fraction, and a large p would leave no room for x.
  constexpr std::int64_t largest_part = 100;
  if (x.denominator != 1 || !surely_at_least(x.numerator, 0) || factor < 0x1p-16 || factor > 1024) return {};
  for (std::int64_t smaller = 1; smaller <= largest_part; ++smaller) {
    const auto part = static_cast<double>(smaller);
    const double p = factor < 1 ? part : std::round(factor * part);
    const double q = factor < 1 ? std::round(part / factor) : part;
    const double fraction = p / q;
    if (static_cast<float>(fraction) != factor) continue;
    if (fraction - factor > fraction * 0x1p-25) return {};
    return from_ratio(
        {x.numerator * static_cast<std::int64_t>(p), static_cast<std::int64_t>(q), Accuracy::same_floor});
  }
  return {};
}

/// A quotient of integers below 2^24 that is not whole lies further from a whole number than one
/// rounding moves it, so its floor and ceiling survive.
Element divide_ratios(const Ratio& a, const Ratio& b) {
  const Dim sign = surely_at_least(-1, b.numerator) ? -1 : 1;
  const Dim numerator = sign * a.numerator * b.denominator;
  const Dim denominator = sign * a.denominator * b.numerator;
  if (!surely_at_least(denominator, 1)) return {};
  if (mod(numerator, denominator) == 0) return from_ratio({floor_div(numerator, denominator)});
  const bool is_exact = std::has_single_bit(static_cast<std::uint64_t>(denominator.constant().value_or(0)));
  return from_ratio({numerator, denominator, is_exact ? Accuracy::exact : Accuracy::same_floor_and_ceiling});
}

/// The root of a whole square is exact.
Element root_of(const Ratio& a) {
  const Dim root =
      a.accuracy == Accuracy::exact && a.denominator == 1 ? detail::square_root(a.numerator) : Dim{};
  return from_ratio({max(root, -root)});
}

/// A quotient that is not a whole number or a half lies further from one than rounding moves it, for
/// numerators below 2^23. Halves go to the even neighbour.
Element nearest_whole(Inference& in, const Ratio& a) {
  if (a.accuracy != Accuracy::exact) assume_exact(in, {.numerator = 0, .accuracy = Accuracy::same_floor});
  const Dim& d = a.denominator;
  const Dim tie_break = mod(d, 2) == 1 ? 0 : mod(floor_div(a.numerator, d), 2) - 1;
  return from_ratio({floor_div(2 * a.numerator + d + tie_break, 2 * d)});
}

/// A rounded quotient plus an exact number keeps its floor, for numerators below 2^23: if the true sum is
/// whole, nothing was rounded, and otherwise it lies further from a whole number than both roundings move it.
Element shift_quotient(const Element& quotient, const Ratio& shift) {
  const auto* ratio = std::get_if<Ratio>(&quotient);
  if (!ratio || ratio->accuracy != Accuracy::same_floor_and_ceiling) return {};
  return from_ratio({ratio->numerator * shift.denominator + shift.numerator * ratio->denominator,
                     ratio->denominator * shift.denominator, Accuracy::same_floor});
}

Element compute_ratios(Inference& in, BinaryOp op, const Ratio& a, const Ratio& b) {
  if (op == BinaryOp::mul) return from_ratio({a.numerator * b.numerator, a.denominator * b.denominator});
  if (op == BinaryOp::div) return divide_ratios(a, b);
  if (op == BinaryOp::pow) {
    if (b.denominator == 2 && b.numerator == 1) return root_of(a);
    return b.denominator == 1
               ? from_ratio({power(a.numerator, b.numerator), power(a.denominator, b.numerator)})
               : Element{};
  }
  // Both denominators are powers of two.
  const Dim common = max(a.denominator, b.denominator);
  const Dim left = a.numerator * floor_div(common, a.denominator);
  const Dim right = b.numerator * floor_div(common, b.denominator);
  switch (op) {
    case BinaryOp::add:
    case BinaryOp::sub:
    case BinaryOp::min:
    case BinaryOp::max:
    case BinaryOp::fmod: return from_ratio({compute_integers(in, op, left, right), common});
    default: assume_exact(in, a); return compute_integers(in, op, left, right);
  }
}

Dim compute_integer(Inference& in, UnaryOp op, const Dim& a) {
  switch (op) {
    case UnaryOp::neg: return -a;
    case UnaryOp::abs: return max(a, -a);
    case UnaryOp::relu: return max(a, 0);
    case UnaryOp::sign: return is_at_least(in, a, 1) - is_at_least(in, -1, a);
    case UnaryOp::logical_not: return 1 - a;
    default: return {};
  }
}

Element compute_number(UnaryOp op, double a, DataType dtype) {
  switch (op) {
    case UnaryOp::neg: return -a;
    case UnaryOp::abs: return std::abs(a);
    case UnaryOp::relu: return std::max(a, 0.0);
    case UnaryOp::floor: return std::floor(a);
    case UnaryOp::ceil: return std::ceil(a);
    case UnaryOp::round: return std::nearbyint(a);
    case UnaryOp::sqrt: return round_to(std::sqrt(a), dtype);
    case UnaryOp::reciprocal: return a == 0 ? Element{} : round_to(1 / a, dtype);
    default: return {};
  }
}

Element compute_ratio(Inference& in, UnaryOp op, const Ratio& a) {
  if (op == UnaryOp::reciprocal)
    return a.accuracy == Accuracy::exact ? divide_ratios({1}, a) : rounded(BinaryOp::div, 1.0, a);
  if (a.accuracy == Accuracy::near)
    return op == UnaryOp::floor ? from_ratio({rounded_floor(in, a)}) : Element{};
  if (op == UnaryOp::floor) return from_ratio({floor_div(a.numerator, a.denominator)});
  if (a.accuracy == Accuracy::same_floor) return {};
  if (op == UnaryOp::ceil)
    return from_ratio({ceil_div(steadied(in, a.numerator, a.denominator), a.denominator)});
  if (op == UnaryOp::round) return a.denominator == 1 ? a : nearest_whole(in, a);
  if (op == UnaryOp::sqrt) return root_of(a);
  if (op != UnaryOp::neg && op != UnaryOp::abs && op != UnaryOp::relu) return {};
  return from_ratio({compute_integer(in, op, a.numerator), a.denominator, a.accuracy});
}

}  // namespace

std::optional<Ratio> exact_ratio(const Element& element) {
  if (const auto* ratio = std::get_if<Ratio>(&element))
    return ratio->accuracy == Accuracy::exact ? std::optional{*ratio} : std::nullopt;
  const auto* number = std::get_if<double>(&element);
  for (int bits = 0; number && bits <= 10; ++bits) {
    const double scaled = std::ldexp(*number, bits);
    if (scaled == std::trunc(scaled) && std::abs(scaled) < float_integers)
      return Ratio{static_cast<std::int64_t>(scaled), std::int64_t{1} << bits};
  }
  return std::nullopt;
}

void assume_exact(Inference& in, const Ratio& ratio) {
  in.assume(text("sizes that are computed in floats have numerators below 2^{}",
                 ratio.accuracy == Accuracy::same_floor ? 23 : 24));
}

Dim is_at_least(Inference& in, const Dim& a, const Dim& b) {
  if (surely_at_least(b, a + 1)) return 0;
  if (in.knows_at_least(a, b)) return 1;
  return in.knows_at_least(b, a + 1) ? 0 : min(1, max(0, a - b + 1));
}

Element compute(Inference& in, BinaryOp op, const Element& a, const Element& b, DataType dtype) {
  if (!is_floating(dtype)) return fit(in, compute_integers(in, op, as_dim(a), as_dim(b)), dtype);
  // An exponent may be an integer.
  if (op == BinaryOp::pow && as_dim(b).is_constant())
    return compute(in, op, a, convert(in, b, DataType::float64), dtype);
  const auto* left_number = std::get_if<double>(&a);
  const auto* right_number = std::get_if<double>(&b);
  if (left_number && right_number) return compute_numbers(in, op, *left_number, *right_number, dtype);
  const auto left = exact_ratio(a);
  const auto right = exact_ratio(b);
  if (left && right) return compute_ratios(in, op, *left, *right);
  if (op == BinaryOp::add && (left || right))
    return left ? shift_quotient(b, *left) : shift_quotient(a, *right);
  if (op == BinaryOp::sub && right) return shift_quotient(a, {-right->numerator, right->denominator});
  if (op == BinaryOp::mul && dtype == DataType::float32) {
    if (left && right_number) return scale_by_fraction(*left, *right_number);
    if (right && left_number) return scale_by_fraction(*right, *left_number);
  }
  return rounded(op, a, b);
}

Element compute(Inference& in, UnaryOp op, const Element& a, DataType dtype) {
  if (const auto* number = std::get_if<double>(&a)) return compute_number(op, *number, dtype);
  if (const auto* ratio = std::get_if<Ratio>(&a)) {
    if (ratio->accuracy == Accuracy::same_floor) assume_exact(in, *ratio);
    return compute_ratio(in, op, *ratio);
  }
  return fit(in, compute_integer(in, op, as_dim(a)), dtype);
}

Element convert(Inference& in, const Element& a, DataType to) {
  if (const auto* number = std::get_if<double>(&a)) {
    if (is_floating(to)) return round_to(*number, to);
    if (to == DataType::boolean) return Dim{*number != 0 ? 1 : 0};
    // Runtimes round, not truncate, on the way to 4 and 2 bits.
    const bool truncates =
        std::abs(*number) < 0x1p63 && (bit_width(to) >= 8 || *number == std::trunc(*number));
    return truncates ? fit(in, static_cast<std::int64_t>(*number), to) : Element{};
  }
  if (const auto* ratio = std::get_if<Ratio>(&a)) {
    if (!is_integer(to)) return is_wide_float(to) ? a : Element{};
    if (ratio->accuracy == Accuracy::near) return fit(in, rounded_floor(in, *ratio), to);
    assume_exact(in, *ratio);
    return fit(in, compute_integers(in, BinaryOp::div, ratio->numerator, ratio->denominator), to);
  }
  const Dim dim = as_dim(a);
  if (to == DataType::boolean) return 1 - compute_integers(in, BinaryOp::equal, dim, 0);
  if (!is_floating(to)) return fit(in, dim, to);
  if (const auto number = dim.constant()) {
    return round_to(to == DataType::float32 ? static_cast<float>(*number) : static_cast<double>(*number), to);
  }
  return is_wide_float(to) ? from_ratio({dim}) : Element{};
}

}  // namespace strata
