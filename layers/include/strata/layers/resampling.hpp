#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(Interpolation, nearest, linear, cubic);
STRATA_ENUM(CoordinateMode, half_pixel, half_pixel_symmetric, pytorch_half_pixel, align_corners, asymmetric,
            tf_half_pixel_for_nn, tf_crop_and_resize);
/// `simple` is the rule from before opset 11: up when shrinking, down when growing.
STRATA_ENUM(NearestMode, round_prefer_floor, round_prefer_ceil, floor, ceil, simple);
STRATA_ENUM(AspectPolicy, stretch, not_larger, not_smaller);

/// Interpolates the data to new sizes, or to `floor(size * scale)`. Scales or sizes are for `axes`; all, if
/// that is empty.
struct Resize {
  Interpolation mode = Interpolation::nearest;
  CoordinateMode coordinates = CoordinateMode::half_pixel;
  NearestMode nearest = NearestMode::round_prefer_floor;
  AspectPolicy aspect = AspectPolicy::stretch;
  Ints axes{};
  bool antialias = false;
  bool exclude_outside = false;
  float cubic_coefficient = -0.75F;
  float extrapolation_value = 0;
  STRATA_LAYER(Resize, mode, coordinates, nearest, aspect, axes, antialias, exclude_outside,
               cubic_coefficient, extrapolation_value);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, [region], [scales], [sizes]", .axes = &axes};
  }
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

STRATA_ENUM(GridPadding, zeros, border, reflection);

/// Interpolates the data at each point of the grid, whose coordinates run from -1 to 1.
struct GridSample {
  Interpolation mode = Interpolation::linear;
  GridPadding padding = GridPadding::zeros;
  bool align_corners = false;
  STRATA_LAYER(GridSample, mode, padding, align_corners);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, grid"}; }
};

/// The grid for `GridSample` that affine matrices make of an image of this shape.
struct AffineGrid {
  bool align_corners = false;
  STRATA_LAYER(AffineGrid, align_corners);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "matrices, shape"}; }
};

STRATA_ENUM(PixelFormat, rgb, bgr, grayscale);

/// Decodes the bytes of an image file to [height, width, channels].
struct ImageDecoder {
  PixelFormat format = PixelFormat::rgb;
  STRATA_LAYER(ImageDecoder, format);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

}  // namespace strata
