#include "strata/kernels/codes.hpp"

#include <algorithm>
#include <cmath>

#include "strata/kernels/lazy.hpp"
#include "strata/kernels/numbers.hpp"

namespace strata::kernels {
namespace {

struct SmallFloat {
  DataType dtype;
  int fraction_bits;
  int bias;
  /// The first magnitude that is not finite. That is infinity if the dtype has one, and NaN otherwise.
  unsigned past_finite;
  /// The code of -0 is its only NaN.
  bool has_one_zero = false;
};

constexpr auto small_floats = std::to_array<SmallFloat>({
    {DataType::float8e4m3fn, 3, 7, 0x7F},
    {DataType::float8e4m3fnuz, 3, 8, 0x80, true},
    {DataType::float8e5m2, 2, 15, 0x7C},
    {DataType::float8e5m2fnuz, 2, 16, 0x80, true},
    {DataType::float6e2m3, 3, 1, 0x20},
    {DataType::float6e3m2, 2, 3, 0x20},
    {DataType::float4e2m1, 1, 1, 0x8},
});

const SmallFloat& small_float(DataType dtype) {
  return *std::ranges::find(small_floats, dtype, &SmallFloat::dtype);
}
unsigned sign_bit(DataType dtype) { return 1U << (bit_width(dtype) - 1); }

float number_of_code(DataType dtype, unsigned code) {
  const unsigned sign = sign_bit(dtype);
  if (is_integer(dtype))
    return static_cast<float>(code) - static_cast<float>(is_signed_integer(dtype) ? 2 * (code & sign) : 0);
  if (dtype == DataType::float8e8m0)
    return code == 0xFF ? NAN : std::ldexp(1.0F, static_cast<int>(code) - 127);
  const SmallFloat& format = small_float(dtype);
  const unsigned magnitude = code & ~sign;
  const unsigned one = 1U << format.fraction_bits;
  const auto exponent = static_cast<int>(magnitude / one);
  float size = std::ldexp(static_cast<float>(magnitude % one + (exponent == 0 ? 0 : one)),
                          std::max(exponent, 1) - format.bias - format.fraction_bits);
  if (magnitude >= format.past_finite || (format.has_one_zero && code == sign))
    size = dtype == DataType::float8e5m2 && magnitude == format.past_finite ? INFINITY : NAN;
  return (code & sign) != 0 ? -size : size;
}

unsigned code_of_number(DataType dtype, double number) {
  const unsigned sign = sign_bit(dtype);
  if (is_integer(dtype))
    return std::isfinite(number)
               ? static_cast<unsigned>(static_cast<int>(std::fmod(std::nearbyint(number), 2 * sign))) %
                     (2 * sign)
               : 0;
  const SmallFloat& format = small_float(dtype);
  if (std::isnan(number)) return format.has_one_zero ? sign : sign - 1;
  const double size = std::min<double>(std::abs(number), number_of_code(dtype, format.past_finite - 1));
  const int exponent = size == 0 ? 1 - format.bias : std::max(std::ilogb(size), 1 - format.bias);
  // A fraction that rounds up to 2 carries into the exponent.
  const unsigned magnitude =
      (static_cast<unsigned>(exponent + format.bias - 1) << format.fraction_bits) +
      static_cast<unsigned>(std::nearbyint(std::ldexp(size, format.fraction_bits - exponent)));
  return std::signbit(number) && (magnitude != 0 || !format.has_one_zero) ? magnitude | sign : magnitude;
}

/// Groups a stream of bits anew, low bits first: from bytes that each hold `from` of them to bytes that hold
/// `to`.
Tensor regrouped_bits(const Tensor& tensor, DataType dtype, int from, int to) {
  const std::int64_t size = Type{dtype, tensor.shape()}.byte_size().constant().value();
  return computed(dtype, tensor.shape(), {&tensor, 1}, [=](const detail::Sink& sink) {
    unsigned pending = 0;
    int held = 0;
    std::int64_t left = size;
    detail::stream(tensor, [&](std::span<const std::byte> block) {
      std::vector<std::byte> bytes;
      for (const std::byte byte : block) {
        pending |= std::to_integer<unsigned>(byte) << held;
        for (held += from; held >= to && left > 0; held -= to, pending >>= to, --left)
          bytes.push_back(static_cast<std::byte>(pending % (1U << to)));
      }
      sink(bytes);
    });
    if (left > 0) sink(std::array{static_cast<std::byte>(pending)});
  });
}

}  // namespace

bool is_coded(DataType dtype) { return (is_integer(dtype) || is_floating(dtype)) && !is_number(dtype); }

Tensor unpacked(const Tensor& tensor) {
  return regrouped_bits(tensor, DataType::uint8, 8, bit_width(tensor.dtype()));
}
Tensor packed(const Tensor& codes, DataType dtype) {
  return regrouped_bits(codes, dtype, bit_width(dtype), 8);
}

Tensor decoded(const Tensor& tensor) {
  return computed(DataType::float32, tensor.shape(), {&tensor, 1}, [tensor](const detail::Sink& sink) {
    Floats table;
    while (table.size() < std::size_t{2} * sign_bit(tensor.dtype()))
      table.push_back(number_of_code(tensor.dtype(), static_cast<unsigned>(table.size())));
    detail::stream(unpacked(tensor), [&](std::span<const std::byte> codes) {
      Floats numbers;
      for (const std::byte code : codes) numbers.push_back(table[std::to_integer<std::size_t>(code)]);
      sink(std::as_bytes(std::span{numbers}));
    });
  });
}

Tensor encoded(const Tensor& tensor, DataType dtype) {
  if (dtype == DataType::float8e8m0)
    throw Fault(Code::dtype_mismatch, "a cast to {} needs a way of rounding", dtype);
  const auto produce = [tensor, dtype](const detail::Sink& sink) {
    for_each_block(tensor, [&](std::span<const double> numbers) {
      std::vector<std::byte> codes;
      for (const double number : numbers)
        codes.push_back(static_cast<std::byte>(code_of_number(dtype, number)));
      sink(codes);
    });
  };
  return packed(computed(DataType::uint8, tensor.shape(), {&tensor, 1}, produce), dtype);
}

}  // namespace strata::kernels
