#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Whether the channel axis is read as depth, column, row (`dcr`) or column, row, depth (`crd`).
STRATA_ENUM(BlockOrder, dcr, crd);

/// Moves channels into square blocks of an image.
struct DepthToSpace {
  std::int64_t block = 1;
  BlockOrder order = BlockOrder::dcr;
  Layout layout = Layout::channels_first;
  STRATA_LAYER(DepthToSpace, block, order, layout);
  [[nodiscard]] LayerTraits traits() const { return {.layout = &layout}; }
};

/// Moves square blocks of an image into channels.
struct SpaceToDepth {
  std::int64_t block = 1;
  BlockOrder order = BlockOrder::dcr;
  Layout layout = Layout::channels_first;
  STRATA_LAYER(SpaceToDepth, block, order, layout);
  [[nodiscard]] LayerTraits traits() const { return {.layout = &layout}; }
};

/// Pads the spatial axes with zeros, then moves each position within a block to a batch of its own. The
/// output's batch index is `position * batch + n`, with positions in row-major order. The pads are the start
/// of each spatial axis, then the ends.
struct SpaceToBatchNd {
  /// One size for each spatial axis.
  Ints block_shape{};
  Layout layout = Layout::channels_first;
  STRATA_LAYER(SpaceToBatchNd, block_shape, layout);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, [pads]", .layout = &layout}; }
};

/// The inverse of `SpaceToBatchNd`. The crops are the start of each spatial axis, then the ends.
struct BatchToSpaceNd {
  Ints block_shape{};
  Layout layout = Layout::channels_first;
  STRATA_LAYER(BatchToSpaceNd, block_shape, layout);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, [crops]", .layout = &layout}; }
};

}  // namespace strata
