#include "strata/kernels/numbers.hpp"

#include <algorithm>
#include <cmath>

#include "strata/graph/float16.hpp"
#include "strata/kernels/lazy.hpp"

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
    return Fraction == 10 ? detail::from_float16(bits) : detail::from_bfloat16(bits);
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
    if (std::same_as<To, std::uint64_t> && from >= 0x1p63 && from < 0x1p64) return static_cast<To>(from);
    return static_cast<To>(std::abs(from) < 0x1p63 ? static_cast<std::int64_t>(from) : 0);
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
void for_each_block(const Tensor& tensor, const BlockReader<Number>& take) {
  const std::size_t width = element_size(tensor.dtype());
  std::vector<Number> numbers;
  detail::stream(tensor, [&](std::span<const std::byte> rest) {
    for (; !rest.empty(); rest = rest.subspan(numbers.size() * width)) {
      numbers.resize(std::min(rest.size() / width, block_elements));
      decode<Number>(tensor.dtype(), rest, numbers);
      take(numbers);
    }
  });
}

double accumulated(double number, DataType dtype) {
  return is_floating(dtype) && dtype != DataType::float64 ? static_cast<float>(number) : number;
}

template void for_each_block<double>(const Tensor&, const BlockReader<double>&);
template void for_each_block<std::int64_t>(const Tensor&, const BlockReader<std::int64_t>&);
template void decode(DataType, std::span<const std::byte>, std::span<double>);
template void decode(DataType, std::span<const std::byte>, std::span<std::int64_t>);
template void encode(DataType, std::span<const double>, std::span<std::byte>);
template void encode(DataType, std::span<const std::int64_t>, std::span<std::byte>);
}  // namespace strata::kernels
