#include "strata/kernels/arithmetic.hpp"

#include <algorithm>
#include <cmath>

#include "functions.hpp"
#include "strata/kernels/blocks.hpp"
#include "strata/kernels/floats.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"

namespace strata::kernels {
namespace {

using Integer = std::int64_t;

Ints broadcast_sizes(const std::vector<Tensor>& operands) {
  Ints sizes;
  for (const Tensor& operand : operands) {
    const Ints own = sizes_of(operand);
    if (own.size() > sizes.size()) sizes.insert(sizes.begin(), own.size() - sizes.size(), 1);
    std::transform(own.rbegin(), own.rend(), sizes.rbegin(), sizes.rbegin(), [&](Integer a, Integer b) {
      if (a != b && a != 1 && b != 1)
        throw Fault(Code::shape_mismatch, "{} does not broadcast with {}", operand.type(),
                    operands.front().type());
      return a == 1 ? b : a;
    });
  }
  return sizes;
}

/// The function of up to three operands; the last ones that are missing are `parameters`. The largest operand
/// streams, so only the others are held in memory.
template <class Number>
Tensor mapped(DataType dtype, std::vector<Tensor> operands, Function<Number> function,
              std::array<Number, 3> parameters = {}) {
  const Ints sizes = broadcast_sizes(operands);
  const auto lead =
      static_cast<std::size_t>(std::ranges::max_element(operands, {}, &Tensor::count) - operands.begin());
  operands[lead] = broadcast(operands[lead], sizes);
  return computed(dtype, shape_of(sizes), operands, [=](const detail::Sink& sink) {
    if (operands[lead].count() == 0) return;
    std::array<std::optional<Walk>, 3> walks;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (i != lead) walks[i].emplace(operands[i], tracks_of(operands[i], sizes));
    }
    std::array<std::vector<Number>, 3> buffers;
    std::vector<std::byte> bytes;
    for_each_block<Number>(operands[lead], [&](std::span<Number> block) {
      std::array<const Number*, 3> numbers{};
      for (std::size_t i = 0; function && i < numbers.size(); ++i) {
        if (i != lead) buffers[i].resize(block.size(), parameters[i]);
        if (walks[i]) walks[i]->template read_numbers<Number>(buffers[i]);
        numbers[i] = i == lead ? block.data() : buffers[i].data();
      }
      for (std::size_t i = 0; function && i < block.size(); ++i)
        block[i] = function(numbers[0][i], numbers[1][i], numbers[2][i]);
      bytes.resize(block.size() * element_size(dtype));
      encode<Number>(dtype, block, bytes);
      sink(bytes);
    });
  });
}

/// For how many elements of `a` each element of `b` lasts, if broadcasting only takes them in turn: that is,
/// if the sizes of `b` are some adjacent ones of `a`, with 1s around them.
std::optional<Integer> run_length(const Tensor& a, const Tensor& b) {
  const Ints sizes = sizes_of(a);
  const Ints own = sizes_of(b);
  if (own.size() > sizes.size() || a.count() == 0) return std::nullopt;
  Integer run = 1;
  auto size = sizes.rbegin();
  auto next = own.rbegin();
  for (; next != own.rend() && *next == 1; ++next) run *= *size++;
  const auto is_one = [](Integer each) { return each == 1; };
  const bool takes_turns = std::all_of(std::mismatch(next, own.rend(), size).first, own.rend(), is_one);
  return takes_turns ? std::optional{run} : std::nullopt;
}

/// What `mapped` gives for such a product, in one pass. Scaling weights is nearly all the arithmetic that
/// `simplify` does.
Tensor scaled_floats(const Tensor& floats, const Tensor& scale, Integer run) {
  const auto length = static_cast<std::size_t>(run);
  const auto multiply = [length, factors = numbers_of<double>(scale)](std::size_t first,
                                                                      std::span<float> block) {
    std::size_t place = first / length % factors.size();
    std::size_t left = length - first % length;
    for (float& number : block) {
      number = static_cast<float>(number * factors[place]);
      if (--left > 0) continue;
      left = length;
      if (++place == factors.size()) place = 0;
    }
  };
  return map_floats(floats, DataType::float32, multiply);
}

/// Those past 2^63 would count as negative.
bool fits_int64(const Tensor& tensor) {
  return tensor.dtype() != DataType::uint64 || extremes(tensor).greatest < 0x1p63;
}

bool is_within(const Tensor& tensor, double least, double greatest) {
  const Extremes found = extremes(tensor);
  return !found.has_nan && found.least >= least && found.greatest <= greatest;
}

/// A uint64 that a double holds, and that rounds to a narrower float as the given one does.
Integer with_sticky_bit(Integer bits, Integer /*unused*/, Integer /*unused*/) {
  constexpr Integer dropped = 0x7FF;
  const bool is_exact = (bits >= 0 && bits < Integer{1} << 53) || (bits & dropped) == 0;
  return is_exact ? bits : (bits & ~dropped) | (dropped + 1);
}

/// Whether runtimes agree on the function of infinities and NaNs.
bool is_defined_everywhere(UnaryOp op) {
  using enum UnaryOp;
  constexpr std::array disputed{
      celu,   elu,  gelu,     gelu_tanh, hard_sigmoid, hard_swish,      mish, parametric_softplus, selu,
      shrink, sign, softplus, softsign,  swish,        thresholded_relu};
  return std::ranges::find(disputed, op) == disputed.end();
}

/// Whether runtimes agree on the result for these integers.
bool is_defined(BinaryOp op, const Tensor& a, const Tensor& b) {
  switch (op) {
    case BinaryOp::div:
    case BinaryOp::mod:
    case BinaryOp::fmod:
      if (!all_numbers(b, [](double divisor) { return divisor != 0; }))
        throw Fault(Code::bad_value, "it divides by 0");
      // ONNX Runtime takes this remainder in doubles.
      return op != BinaryOp::fmod || std::max(largest_magnitude(a), largest_magnitude(b)) < exact_integers;
    case BinaryOp::shift_left:
    case BinaryOp::shift_right:
      return !is_signed_integer(a.dtype()) && is_within(b, 0, bit_width(a.dtype()) - 1);
    case BinaryOp::pow:
      // Runtimes take powers in doubles.
      return is_within(b, 0, 63) &&
             all_numbers(b, [](double exponent) { return exponent == std::trunc(exponent); }) &&
             std::pow(largest_magnitude(a), largest_magnitude(b)) <
                 std::min(exact_integers, std::ldexp(1, bit_width(a.dtype()) - 1));
    default: return true;
  }
}

}  // namespace

Tensor cast_numbers(const Tensor& source, DataType dtype) {
  if (fits_float(source.dtype()) && fits_float(dtype)) return map_floats(source, dtype);
  if (is_floating(source.dtype()) && is_integer(dtype)) {
    const bool is_signed = is_signed_integer(dtype);
    const double end = std::ldexp(1, std::min(bit_width(dtype) - (is_signed ? 1 : 0), 63));
    const Extremes found = extremes(source);
    if (found.has_nan || std::trunc(found.least) < (is_signed ? -end : 0) || found.greatest >= end)
      throw Fault(Code::bad_value, "an element does not fit in {}", dtype);
  }
  if (is_integer(source.dtype()) && (source.dtype() != DataType::uint64 || !is_floating(dtype)))
    return mapped<Integer>(dtype, {source}, nullptr);
  const bool rounds_twice = source.dtype() == DataType::uint64 && dtype != DataType::float64;
  return mapped<double>(
      dtype, {rounds_twice ? mapped<Integer>(source.dtype(), {source}, with_sticky_bit) : source}, nullptr);
}

std::optional<Tensor> unary(const Unary& function, const Tensor& x) {
  using enum UnaryOp;
  const UnaryOp op = function.op;
  if (!is_floating(x.dtype())) {
    if (!integer_function(op) || !fits_int64(x)) return std::nullopt;
    return mapped(x.dtype(), {x}, integer_function(op));
  }
  const auto [alpha, beta] = parameters_of(function);
  if (!float_function(op) || (op == celu && !(alpha > 0)) || (!is_defined_everywhere(op) && !is_finite(x)))
    return std::nullopt;
  const bool is_test =
      op == is_inf || op == is_nan || op == is_negative_inf || op == is_positive_inf || op == always_false;
  return mapped<double>(is_test ? DataType::boolean : x.dtype(), {x}, float_function(op), {0, alpha, beta});
}

std::optional<Tensor> binary(BinaryOp op, const Tensor& a, const Tensor& b) {
  using enum BinaryOp;
  const bool compares = op == equal || op == less || op == less_equal || op == greater || op == greater_equal;
  const DataType dtype = compares ? DataType::boolean : a.dtype();
  // The factors stay in memory.
  const bool scales = op == mul && dtype == DataType::float32 && b.count() <= 1 << 16;
  if (const auto run = scales ? run_length(a, b) : std::nullopt) return scaled_floats(a, b, *run);
  if (is_floating(a.dtype())) {
    if (!float_function(op)) return std::nullopt;
    return mapped(dtype, {a, b}, float_function(op));
  }
  if (!integer_function(op) || !fits_int64(a) || !fits_int64(b) || !is_defined(op, a, b)) return std::nullopt;
  return mapped(dtype, {a, b}, integer_function(op));
}

Tensor chosen(const Tensor& condition, const Tensor& a, const Tensor& b) {
  const auto choose = [](auto holds, auto first, auto second) { return holds != 0 ? first : second; };
  return is_floating(a.dtype()) ? mapped<double>(a.dtype(), {condition, a, b}, choose)
                                : mapped<Integer>(a.dtype(), {condition, a, b}, choose);
}

}  // namespace strata::kernels
