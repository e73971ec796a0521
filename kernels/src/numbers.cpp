#include "strata/kernels/numbers.hpp"

#include <bit>
#include <cmath>

#include "strata/graph/streaming.hpp"

namespace strata::kernels {
namespace {

/// A 16-bit float with this many bits of fraction: 10 for float16, 7 for bfloat16.
template <int Fraction>
struct ShortFloat {
  static constexpr int bias = (1 << (14 - Fraction)) - 1;
  static constexpr unsigned sign = 0x8000;
  static constexpr unsigned one = 1U << Fraction;
  static constexpr unsigned infinity = sign - one;

  ShortFloat() = default;
  explicit ShortFloat(double number) {
    const double size = std::abs(number);
    unsigned magnitude = std::isnan(number) ? infinity | one / 2 : infinity;
    if (size < std::ldexp(1, bias + 1)) {
      const int exponent = size == 0 ? 1 - bias : std::max(std::ilogb(size), 1 - bias);
      // A fraction that rounds up to 2 carries into the exponent, and the last exponent is infinity's.
      magnitude = static_cast<unsigned>(exponent + bias - 1) * one +
                  static_cast<unsigned>(std::nearbyint(std::ldexp(size, Fraction - exponent)));
    }
    bits = static_cast<std::uint16_t>(magnitude | (std::signbit(number) ? sign : 0));
  }

  explicit operator double() const {
    const unsigned magnitude = bits & ~sign;
    const auto exponent = static_cast<int>(magnitude / one);
    double size = magnitude == infinity ? HUGE_VAL : std::nan("");
    if (magnitude < infinity)
      size = std::ldexp(magnitude % one + (exponent == 0 ? 0 : one), std::max(exponent, 1) - bias - Fraction);
    return (bits & sign) != 0 ? -size : size;
  }

  std::uint16_t bits;
};

struct Truth {
  Truth() = default;
  explicit Truth(double number) : byte(number != 0 ? 1 : 0) {}
  explicit operator double() const { return byte != 0 ? 1 : 0; }

  std::uint8_t byte;
};

template <class To, class From>
To converted(From from) {
  if constexpr (std::is_class_v<From> || std::is_class_v<To>) {
    return static_cast<To>(static_cast<double>(from));
  } else if constexpr (std::integral<To> && std::floating_point<From>) {
    return static_cast<To>(static_cast<std::int64_t>(from));
  } else {
    return static_cast<To>(from);
  }
}

/// Calls `function` with an element of the type that stores the dtype.
void with_storage(DataType dtype, const auto& function) {
  switch (dtype) {
    case DataType::float32: return function(float{});
    case DataType::float64: return function(double{});
    case DataType::float16: return function(ShortFloat<10>{});
    case DataType::bfloat16: return function(ShortFloat<7>{});
    case DataType::boolean: return function(Truth{});
    case DataType::int8: return function(std::int8_t{});
    case DataType::int16: return function(std::int16_t{});
    case DataType::int32: return function(std::int32_t{});
    case DataType::int64: return function(std::int64_t{});
    case DataType::uint8: return function(std::uint8_t{});
    case DataType::uint16: return function(std::uint16_t{});
    case DataType::uint32: return function(std::uint32_t{});
    case DataType::uint64: return function(std::uint64_t{});
    default: throw Fault(Code::dtype_mismatch, "{} elements cannot be computed with", dtype);
  }
}

}  // namespace

bool is_number(DataType dtype) {
  return dtype == DataType::boolean || (is_integer(dtype) && bit_width(dtype) >= 8) ||
         (is_floating(dtype) && bit_width(dtype) >= 16);
}

double spacing_at_one(DataType dtype) {
  switch (dtype) {
    case DataType::float64: return 0x1p-52;
    case DataType::float32: return 0x1p-23;
    case DataType::float16: return 0x1p-10;
    case DataType::bfloat16: return 0x1p-7;
    default: return 0;
  }
}

template <class Number>
void decode(DataType dtype, std::span<const std::byte> bytes, std::span<Number> numbers) {
  with_storage(dtype, [&](auto stored) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
      numbers[i] = converted<Number>(stored);
    }
  });
}

template <class Number>
void encode(DataType dtype, std::span<const Number> numbers, std::span<std::byte> bytes) {
  with_storage(dtype, [&](auto stored) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      stored = converted<decltype(stored)>(numbers[i]);
      std::memcpy(&bytes[i * sizeof stored], &stored, sizeof stored);
    }
  });
}

template <class Number>
std::vector<Number> numbers_of(const Tensor& tensor) {
  std::vector<Number> numbers(static_cast<std::size_t>(tensor.count()));
  std::span<Number> rest{numbers};
  detail::stream(tensor, [&](std::span<const std::byte> block) {
    const std::size_t count = block.size() * 8 / static_cast<std::size_t>(bit_width(tensor.dtype()));
    decode(tensor.dtype(), block, rest.first(count));
    rest = rest.subspan(count);
  });
  return numbers;
}

template <class Number>
Tensor tensor_of(DataType dtype, Shape shape, const std::vector<Number>& numbers) {
  std::string bytes(numbers.size() * static_cast<std::size_t>(bit_width(dtype) / 8), '\0');
  encode<Number>(dtype, numbers, std::as_writable_bytes(std::span{bytes}));
  return {dtype, std::move(shape), std::move(bytes)};
}

template void decode(DataType, std::span<const std::byte>, std::span<double>);
template void decode(DataType, std::span<const std::byte>, std::span<std::int64_t>);
template void encode(DataType, std::span<const double>, std::span<std::byte>);
template void encode(DataType, std::span<const std::int64_t>, std::span<std::byte>);
template std::vector<double> numbers_of(const Tensor&);
template Ints numbers_of(const Tensor&);
template Tensor tensor_of(DataType, Shape, const std::vector<double>&);
template Tensor tensor_of(DataType, Shape, const Ints&);

const Tensor* readable_numbers(const Value* value) {
  const Tensor* tensor = value && value->role() == Role::constant ? value->tensor() : nullptr;
  return tensor && is_number(tensor->dtype()) && !tensor->sparse() && tensor->has_data() ? tensor : nullptr;
}

std::optional<double> only_number(const Value* value) {
  const Tensor* tensor = readable_numbers(value);
  if (!tensor || tensor->count() != 1) return std::nullopt;
  double number = 0;
  decode(tensor->dtype(), tensor->bytes(), std::span<double>{&number, 1});
  return number;
}

}  // namespace strata::kernels
