#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/resampling.hpp"

namespace strata {

/// Resamples boxes, [count, 4] as top, left, bottom and right from 0 to 1, to a height and a width. The
/// corners of box and result meet.
struct CropAndResize {
  Interpolation mode = Interpolation::linear;
  float extrapolation_value = 0;
  STRATA_LAYER(CropAndResize, mode, extrapolation_value);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, boxes, batch indices, size"}; }
};

/// Resamples boxes, [batch, count, 4], to squares, each from the one of four feature maps that suits its
/// area.
struct PyramidRoiAlign {
  std::int64_t side = 1;
  /// If not empty, the shape of the image that the boxes refer to.
  Ints image_size{};
  STRATA_LAYER(PyramidRoiAlign, side, image_size);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "boxes, finest, second, third, coarsest"}; }
};

/// `NonMaxSuppression` that gives the `most` best boxes of each batch, of which `counts` are valid. With
/// anchors, the boxes are offsets from those.
struct BestDetections {
  std::int64_t most = 1;
  float overlap_threshold = 0;
  float score_threshold = 0;
  std::optional<std::int64_t> background_class{};
  bool center_point_box = false;
  /// The scores pass through a sigmoid first.
  bool sigmoid = false;
  STRATA_LAYER(BestDetections, most, overlap_threshold, score_threshold, background_class, center_point_box,
               sigmoid);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "boxes, scores, [anchors]", .outputs = "counts, boxes, scores, classes"};
  }
};

}  // namespace strata
