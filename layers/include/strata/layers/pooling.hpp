#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/window.hpp"

namespace strata {

STRATA_ENUM(PoolOp, max, average, lp);

/// Over any number of spatial axes. Outputs: data, [indices of the maxima].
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
};

/// Puts maxima back where they were. Inputs: data, indices, [output shape].
struct Unpooling {
  Window window{};
  STRATA_LAYER(Unpooling, window);
};

/// Max-pools regions to a fixed size. Inputs: data, regions [count, 5].
struct RoiPooling {
  std::int64_t height = 1;
  std::int64_t width = 1;
  float spatial_scale = 1;
  STRATA_LAYER(RoiPooling, height, width, spatial_scale);
};

/// Samples regions at a fixed size. Inputs: data, regions [count, 4], the batch index of each.
struct RoiAlign {
  PoolOp op = PoolOp::average;
  std::int64_t height = 1;
  std::int64_t width = 1;
  std::int64_t sampling_ratio = 0;
  float spatial_scale = 1;
  bool half_pixel = true;
  STRATA_LAYER(RoiAlign, op, height, width, sampling_ratio, spatial_scale, half_pixel);
};

}  // namespace strata
