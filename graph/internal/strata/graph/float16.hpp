#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace strata::detail {

[[nodiscard]] inline float from_float16(std::uint16_t bits) {
  constexpr std::uint32_t least_normal = 0x400;
  constexpr std::uint32_t infinity = 0x7C00;
  const std::uint32_t magnitude = bits & 0x7FFFU;
  // Its fraction is 13 bits shorter than a float's, and its bias 112 less.
  float size = std::bit_cast<float>((magnitude << 13U) + (112U << 23U));
  if (magnitude < least_normal) size = static_cast<float>(magnitude) * 0x1p-24F;
  if (magnitude >= infinity) size = magnitude == infinity ? INFINITY : NAN;
  return magnitude == bits ? size : -size;
}

[[nodiscard]] inline float from_bfloat16(std::uint16_t bits) {
  return std::bit_cast<float>(std::uint32_t{bits} << 16U);
}

}  // namespace strata::detail
