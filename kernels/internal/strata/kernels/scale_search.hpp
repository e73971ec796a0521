#pragma once

// The inner loops of quantizing. They work on many blocks side by side, so no sum runs across a vector, and
// every set of instructions gives the same bits.

#include <array>
#include <span>

#include "strata/kernels/instructions.hpp"

namespace strata::kernels {

inline constexpr std::size_t search_lanes = 32;
/// A number for each of the blocks.
using Lanes = std::array<float, search_lanes>;

/// Codes run from 0 to `top`.
struct CodeRange {
  float top;
  /// Without them, zero is the code just above the middle.
  bool has_zero_points;
};

struct LaneGrids {
  Lanes scales;
  Lanes zero_points;
};

struct SearchKernels {
  /// The grids with the least squared error. A block with a NaN or an infinity gets a NaN for its scale.
  LaneGrids (*search)(std::span<const Lanes> weights, CodeRange range);
  /// `clamp(round(weight / scale) + zero point, 0, top)`, with a scale and zero point for each weight.
  void (*encode)(std::span<const float> weights, const float* scales, const std::uint8_t* zero_points,
                 float top, std::uint8_t* codes);
};

[[nodiscard]] const SearchKernels& search_kernels(Instructions set = instructions());

}  // namespace strata::kernels
