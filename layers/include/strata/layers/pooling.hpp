#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/window.hpp"

namespace strata {

STRATA_ENUM(PoolOp, max, average, lp);

/// `op` of each window, over any number of spatial axes. The indices are those of the maxima, in the flat
/// data.
struct Pooling {
  PoolOp op{};
  Window window{};
  /// The window is the whole of each spatial axis.
  bool global = false;
  /// An average divides by the padding too, though not by what `ceil_mode` adds.
  bool count_padding = false;
  /// The norm that `lp` takes.
  float p = 2;
  bool column_major_indices = false;
  Layout layout = Layout::channels_first;
  STRATA_LAYER(Pooling, op, window, global, count_padding, p, column_major_indices, layout);
  [[nodiscard]] LayerTraits traits() const {
    return {.outputs = "result, [indices]", .operation = &op, .layout = &layout, .window = &window};
  }
  [[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer) const;
  [[nodiscard]] static Dim scaled_channels(const Inference& /*in*/, std::size_t /*slot*/) { return 1; }
};

/// Puts maxima back where they were, among zeros.
struct Unpooling {
  Window window{};
  STRATA_LAYER(Unpooling, window);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, indices, [shape]", .window = &window}; }
};

/// Max-pools regions, [count, 5], to a fixed size.
struct RoiPooling {
  std::int64_t height = 1;
  std::int64_t width = 1;
  float spatial_scale = 1;
  STRATA_LAYER(RoiPooling, height, width, spatial_scale);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, regions"}; }
};

/// Samples regions, [count, 4], by linear interpolation, and pools the samples to a fixed size.
struct RoiAlign {
  PoolOp op = PoolOp::average;
  std::int64_t height = 1;
  std::int64_t width = 1;
  std::int64_t sampling_ratio = 0;
  float spatial_scale = 1;
  bool half_pixel = true;
  STRATA_LAYER(RoiAlign, op, height, width, sampling_ratio, spatial_scale, half_pixel);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, regions, batch indices", .operation = &op};
  }
};

}  // namespace strata
