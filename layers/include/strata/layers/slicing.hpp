#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Inputs: data, starts, ends, [axes], [steps].
struct Slice {
  STRATA_LAYER(Slice);
};

STRATA_ENUM(PadMode, constant, reflect, edge, wrap);

/// Inputs: data, pads (each axis's start, then the ends; negative to crop), [value], [axes].
struct Pad {
  PadMode mode = PadMode::constant;
  STRATA_LAYER(Pad, mode);
};

/// Crops or pads evenly on both sides. Inputs: data, the new sizes of `axes` (all, if empty).
struct CenterCropPad {
  Ints axes{};
  STRATA_LAYER(CenterCropPad, axes);
};

/// Keeps one triangle of each matrix. Inputs: data, [diagonal].
struct Triangle {
  bool upper = true;
  STRATA_LAYER(Triangle, upper);
};

/// Reverses the start of each sequence in a batch. Inputs: data, lengths.
struct ReverseSequence {
  std::int64_t batch_axis = 1;
  std::int64_t time_axis = 0;
  STRATA_LAYER(ReverseSequence, batch_axis, time_axis);
};

}  // namespace strata
