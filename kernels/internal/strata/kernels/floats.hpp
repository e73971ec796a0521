#pragma once

// The inner loops over runs of floats. Bytes may have any alignment.

#include <span>

#include "strata/graph/data_type.hpp"
#include "strata/kernels/instructions.hpp"

namespace strata::kernels {

/// Whether it is float32, float16 or bfloat16.
[[nodiscard]] bool fits_float(DataType dtype);

struct FloatKernels {
  /// These round to the nearest, and to even. What is too large becomes infinite.
  void (*to_float16)(std::span<const float> floats, std::byte* halves);
  void (*to_bfloat16)(std::span<const float> floats, std::byte* halves);
  void (*from_float16)(const std::byte* halves, std::span<float> floats);
  /// Widens `least` and `greatest` to the floats' `ordered_bits`.
  void (*widen_range)(std::span<const float> floats, std::int32_t& least, std::int32_t& greatest);
};

[[nodiscard]] const FloatKernels& float_kernels(Instructions set = instructions());

/// Maps a float's bits to an integer that sorts as the float does, with NaNs at both ends, and back.
[[nodiscard]] constexpr std::int32_t ordered_bits(std::int32_t bits) {
  return bits ^ ((bits >> 31) & 0x7FFFFFFF);
}

/// For a dtype that `fits_float`.
void encode_floats(DataType dtype, std::span<const float> floats, std::span<std::byte> bytes);
/// For a dtype that `is_number`.
void decode_floats(DataType dtype, std::span<const std::byte> bytes, std::span<float> floats);

}  // namespace strata::kernels
