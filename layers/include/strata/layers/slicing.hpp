#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// `data[start:end:step]` along each of the axes, which are the first ones if omitted. Ends are clamped, as
/// in NumPy.
struct Slice {
  STRATA_LAYER(Slice);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, starts, ends, [axes], [steps]", .use = DataUse::along_axes, .axes_input = 3};
  }
  [[nodiscard]] std::optional<Ints> working_axes(const Layer& layer) const;
};

STRATA_ENUM(PadMode, constant, reflect, edge, wrap);

/// Extends the axes, or all of them. The pads are each axis's start, then the ends; negative ones crop. The
/// value is 0 if it is omitted.
struct Pad {
  PadMode mode = PadMode::constant;
  STRATA_LAYER(Pad, mode);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, pads, [value], [axes]", .use = DataUse::along_axes, .axes_input = 3};
  }
};

/// Crops, or pads with zeros, evenly on both sides, to new sizes for `axes` (all, if empty).
struct CenterCropPad {
  Ints axes{};
  STRATA_LAYER(CenterCropPad, axes);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, sizes", .axes = &axes}; }
};

/// Cuts borders off an NCHW tensor.
struct Crop {
  /// Left, top, right and bottom.
  Ints borders{};
  /// If not empty, the height and width that are kept, from the top left border on.
  Ints size{};
  STRATA_LAYER(Crop, borders, size);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// Each run of `size` elements along an axis, a step apart. The runs lie along a new last axis.
struct Unfold {
  std::int64_t axis = -1;
  std::int64_t size = 1;
  std::int64_t step = 1;
  STRATA_LAYER(Unfold, axis, size, step);
  [[nodiscard]] LayerTraits traits() const { return {.axis = &axis}; }
};

/// Keeps one triangle of each matrix, from the diagonal (0 if omitted) on, and zeroes the rest.
struct Triangle {
  bool upper = true;
  STRATA_LAYER(Triangle, upper);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, [diagonal]"}; }
};

/// Reverses the start of each sequence in a batch.
struct ReverseSequence {
  std::int64_t batch_axis = 1;
  std::int64_t time_axis = 0;
  STRATA_LAYER(ReverseSequence, batch_axis, time_axis);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, lengths"}; }
};

}  // namespace strata
