#include "strata/kernels/arithmetic.hpp"

#include <algorithm>
#include <cmath>

#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"

namespace strata::kernels {
namespace {

using Integer = std::int64_t;

/// Gets a block of each operand, and leaves the results in the first.
template <class Number>
using Kernel = void (*)(std::span<std::vector<Number>>);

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

/// The largest operand streams, so only the others are held in memory.
template <class Number>
Tensor mapped(DataType dtype, std::vector<Tensor> operands, Kernel<Number> kernel) {
  const Ints sizes = broadcast_sizes(operands);
  const auto lead =
      static_cast<std::size_t>(std::ranges::max_element(operands, {}, &Tensor::count) - operands.begin());
  operands[lead] = broadcast(operands[lead], sizes);
  return computed(dtype, shape_of(sizes), operands, [=](const detail::Sink& sink) {
    if (operands[lead].count() == 0) return;
    std::vector<std::optional<Walk>> walks(operands.size());
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (i != lead) walks[i].emplace(operands[i], tracks_of(operands[i], sizes));
    }
    std::vector<std::vector<Number>> numbers(operands.size());
    std::vector<std::byte> buffer;
    for_each_block(operands[lead], [&](std::span<const std::byte> bytes, std::size_t count) {
      buffer.resize(std::max(buffer.size(), count * sizeof(Number)));
      const auto room_for = [&](DataType each) {
        return std::span{buffer}.first(count * element_size(each));
      };
      for (std::size_t i = 0; i < operands.size(); ++i) {
        if (walks[i]) walks[i]->read(room_for(operands[i].dtype()));
        numbers[i].resize(count);
        decode<Number>(operands[i].dtype(), walks[i] ? buffer : bytes, numbers[i]);
      }
      kernel(numbers);
      encode<Number>(dtype, numbers.front(), room_for(dtype));
      sink(room_for(dtype));
    });
  });
}

/// The kernel that applies a function of one, two or three numbers to each element.
template <class Number, class Function>
Kernel<Number> each(Function /*function*/) {
  return [](std::span<std::vector<Number>> operands) {
    std::vector<Number>& first = operands[0];
    for (std::size_t i = 0; i < first.size(); ++i) {
      if constexpr (std::invocable<Function, Number>) {
        first[i] = static_cast<Number>(Function{}(first[i]));
      } else if constexpr (std::invocable<Function, Number, Number>) {
        first[i] = static_cast<Number>(Function{}(first[i], operands[1][i]));
      } else {
        first[i] = Function{}(first[i], operands[1][i], operands[2][i]);
      }
    }
  };
}

std::uint64_t bits_of(Integer number) { return static_cast<std::uint64_t>(number); }

Kernel<double> float_kernel(UnaryOp op) {
  switch (op) {
    case UnaryOp::abs: return each<double>([](double x) { return std::abs(x); });
    case UnaryOp::ceil: return each<double>([](double x) { return std::ceil(x); });
    case UnaryOp::cos: return each<double>([](double x) { return std::cos(x); });
    case UnaryOp::erf: return each<double>([](double x) { return std::erf(x); });
    case UnaryOp::exp: return each<double>([](double x) { return std::exp(x); });
    case UnaryOp::floor: return each<double>([](double x) { return std::floor(x); });
    case UnaryOp::is_inf: return each<double>([](double x) { return std::isinf(x); });
    case UnaryOp::is_nan: return each<double>([](double x) { return std::isnan(x); });
    case UnaryOp::log: return each<double>([](double x) { return std::log(x); });
    case UnaryOp::neg: return each<double>([](double x) { return -x; });
    case UnaryOp::reciprocal: return each<double>([](double x) { return 1 / x; });
    case UnaryOp::relu: return each<double>([](double x) { return x < 0 ? 0 : x; });
    case UnaryOp::round: return each<double>([](double x) { return std::nearbyint(x); });
    case UnaryOp::sigmoid: return each<double>([](double x) { return 1 / (1 + std::exp(-x)); });
    case UnaryOp::sin: return each<double>([](double x) { return std::sin(x); });
    case UnaryOp::sqrt: return each<double>([](double x) { return std::sqrt(x); });
    case UnaryOp::tanh: return each<double>([](double x) { return std::tanh(x); });
    default: return nullptr;
  }
}

Kernel<Integer> integer_kernel(UnaryOp op) {
  switch (op) {
    case UnaryOp::abs: return each<Integer>([](Integer x) { return x < 0 ? -bits_of(x) : bits_of(x); });
    case UnaryOp::bitwise_not: return each<Integer>([](Integer x) { return ~x; });
    case UnaryOp::logical_not: return each<Integer>([](Integer x) { return x == 0; });
    case UnaryOp::neg: return each<Integer>([](Integer x) { return -bits_of(x); });
    case UnaryOp::relu: return each<Integer>([](Integer x) { return std::max<Integer>(x, 0); });
    case UnaryOp::sign: return each<Integer>([](Integer x) { return std::clamp<Integer>(x, -1, 1); });
    default: return nullptr;
  }
}

template <class Number>
Kernel<Number> comparison_kernel(BinaryOp op) {
  switch (op) {
    case BinaryOp::equal: return each<Number>(std::equal_to<Number>{});
    case BinaryOp::less: return each<Number>(std::less<Number>{});
    case BinaryOp::less_equal: return each<Number>(std::less_equal<Number>{});
    case BinaryOp::greater: return each<Number>(std::greater<Number>{});
    case BinaryOp::greater_equal: return each<Number>(std::greater_equal<Number>{});
    default: return nullptr;
  }
}

Kernel<double> float_kernel(BinaryOp op) {
  switch (op) {
    case BinaryOp::add: return each<double>(std::plus<double>{});
    case BinaryOp::sub: return each<double>(std::minus<double>{});
    case BinaryOp::mul: return each<double>(std::multiplies<double>{});
    case BinaryOp::div: return each<double>(std::divides<double>{});
    case BinaryOp::pow: return each<double>([](double a, double b) { return std::pow(a, b); });
    case BinaryOp::fmod: return each<double>([](double a, double b) { return std::fmod(a, b); });
    case BinaryOp::min:
      return each<double>([](double a, double b) { return std::isnan(b) ? b : std::min(a, b); });
    case BinaryOp::max:
      return each<double>([](double a, double b) { return std::isnan(b) ? b : std::max(a, b); });
    default: return nullptr;
  }
}

Integer floor_remainder(Integer a, Integer b) {
  const Integer rest = b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Kernel<Integer> integer_kernel(BinaryOp op) {
  using I = Integer;
  switch (op) {
    case BinaryOp::add: return each<I>([](I a, I b) { return bits_of(a) + bits_of(b); });
    case BinaryOp::sub: return each<I>([](I a, I b) { return bits_of(a) - bits_of(b); });
    case BinaryOp::mul: return each<I>([](I a, I b) { return bits_of(a) * bits_of(b); });
    case BinaryOp::div: return each<I>([](I a, I b) { return b == -1 ? -bits_of(a) : bits_of(a / b); });
    case BinaryOp::mod: return each<I>([](I a, I b) { return floor_remainder(a, b); });
    case BinaryOp::fmod: return each<I>([](I a, I b) { return b == -1 ? 0 : a % b; });
    case BinaryOp::min: return each<I>([](I a, I b) { return std::min(a, b); });
    case BinaryOp::max: return each<I>([](I a, I b) { return std::max(a, b); });
    case BinaryOp::logical_and:
    case BinaryOp::bitwise_and: return each<I>(std::bit_and<I>{});
    case BinaryOp::logical_or:
    case BinaryOp::bitwise_or: return each<I>(std::bit_or<I>{});
    case BinaryOp::logical_xor:
    case BinaryOp::bitwise_xor: return each<I>(std::bit_xor<I>{});
    default: return nullptr;
  }
}

template <class Number>
std::optional<Tensor> mapped_if_any(DataType dtype, std::vector<Tensor> operands, Kernel<Number> kernel) {
  // Those past 2^63 would count as negative.
  if (!kernel || operands.front().dtype() == DataType::uint64) return std::nullopt;
  return mapped(dtype, std::move(operands), kernel);
}

template <class Number>
Tensor reduced_rows(ReduceOp op, const Tensor& rows, Shape shape) {
  const auto length = rows.count() / *shape.count().constant();
  const auto combine = [op](Number a, Number b) -> Number {
    using Wrapping = std::conditional_t<std::integral<Number>, std::uint64_t, Number>;
    if (op == ReduceOp::min || op == ReduceOp::max) return (op == ReduceOp::min ? b < a : b > a) ? b : a;
    const auto [x, y] = std::pair{static_cast<Wrapping>(a), static_cast<Wrapping>(b)};
    return static_cast<Number>(op == ReduceOp::prod ? x * y : x + y);
  };
  return computed(rows.dtype(), std::move(shape), {&rows, 1}, [=](const detail::Sink& sink) {
    std::vector<Number> numbers;
    Number total = 0;
    std::int64_t place = 0;
    for_each_block(rows, [&](std::span<const std::byte> bytes, std::size_t count) {
      numbers.resize(count);
      decode<Number>(rows.dtype(), bytes, numbers);
      std::vector<Number> totals;
      for (const Number number : numbers) {
        total = place == 0 ? number : combine(total, number);
        if (++place < length) continue;
        totals.push_back(op == ReduceOp::mean ? total / static_cast<Number>(length) : total);
        place = 0;
      }
      sink(tensor_of(rows.dtype(), {std::ssize(totals)}, totals).bytes());
    });
  });
}

}  // namespace

void for_each_block(const Tensor& tensor,
                    const std::function<void(std::span<const std::byte>, std::size_t)>& take) {
  const std::size_t width = element_size(tensor.dtype());
  detail::stream(tensor, [&](std::span<const std::byte> rest) {
    while (!rest.empty()) {
      const std::size_t count = std::min(rest.size() / width, block_elements);
      take(rest.first(count * width), count);
      rest = rest.subspan(count * width);
    }
  });
}

Tensor cast_numbers(const Tensor& source, DataType dtype) {
  if (source.dtype() == dtype) return source;
  if (is_floating(source.dtype()) && is_integer(dtype)) {
    const bool is_signed = is_signed_integer(dtype);
    const double end = std::ldexp(1, std::min(bit_width(dtype) - (is_signed ? 1 : 0), 63));
    if (!all_numbers(source, [&](double x) { return std::trunc(x) >= (is_signed ? -end : 0) && x < end; }))
      throw Fault(Code::bad_value, "an element does not fit in {}", dtype);
  }
  const bool is_whole =
      is_integer(source.dtype()) && (source.dtype() != DataType::uint64 || !is_floating(dtype));
  if (is_whole) return mapped<Integer>(dtype, {source}, [](auto) {});
  return mapped<double>(dtype, {source}, [](auto) {});
}

std::optional<Tensor> unary(UnaryOp op, const Tensor& x) {
  if (!is_floating(x.dtype())) return mapped_if_any(x.dtype(), {x}, integer_kernel(op));
  const bool is_test = op == UnaryOp::is_inf || op == UnaryOp::is_nan;
  return mapped_if_any(is_test ? DataType::boolean : x.dtype(), {x}, float_kernel(op));
}

std::optional<Tensor> binary(BinaryOp op, const Tensor& a, const Tensor& b) {
  if (comparison_kernel<double>(op)) {
    return is_floating(a.dtype()) ? mapped_if_any(DataType::boolean, {a, b}, comparison_kernel<double>(op))
                                  : mapped_if_any(DataType::boolean, {a, b}, comparison_kernel<Integer>(op));
  }
  if (is_floating(a.dtype())) return mapped_if_any(a.dtype(), {a, b}, float_kernel(op));
  const bool divides = op == BinaryOp::div || op == BinaryOp::mod || op == BinaryOp::fmod;
  if (divides && !all_numbers(b, [](double divisor) { return divisor != 0; }))
    throw Fault(Code::bad_value, "it divides by 0");
  return mapped_if_any(a.dtype(), {a, b}, integer_kernel(op));
}

Tensor chosen(const Tensor& condition, const Tensor& a, const Tensor& b) {
  const auto choose = []<class Number>(Number holds, Number first, Number second) {
    return holds != 0 ? first : second;
  };
  return is_floating(a.dtype()) ? mapped(a.dtype(), {condition, a, b}, each<double>(choose))
                                : mapped(a.dtype(), {condition, a, b}, each<Integer>(choose));
}

std::optional<Tensor> reduction(ReduceOp op, const Tensor& source, const Ints& axes) {
  const bool is_extreme = op == ReduceOp::min || op == ReduceOp::max;
  const bool is_known = is_extreme || op == ReduceOp::sum || op == ReduceOp::prod ||
                        (op == ReduceOp::mean && is_floating(source.dtype()));
  if (!is_known || source.count() == 0 || source.dtype() == DataType::uint64) return std::nullopt;
  if (is_extreme && is_floating(source.dtype()) &&
      !all_numbers(source, [](double x) { return !std::isnan(x); }))
    throw Fault(Code::bad_value, "runtimes differ on the extreme of a NaN");
  Dims dims = source.shape().to_dims();
  Ints order;
  for (std::int64_t axis = 0; axis < std::ssize(dims); ++axis) {
    if (std::ranges::find(axes, axis) == axes.end()) order.push_back(axis);
  }
  for (const std::int64_t axis : axes) dims[static_cast<std::size_t>(order.emplace_back(axis))] = 1;
  const Tensor rows = std::ranges::is_sorted(order) ? source : transposed(source, order);
  return is_floating(source.dtype()) ? reduced_rows<double>(op, rows, dims)
                                     : reduced_rows<Integer>(op, rows, dims);
}

}  // namespace strata::kernels
