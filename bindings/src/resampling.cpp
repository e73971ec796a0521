#include "rows.hpp"

namespace strata::bindings {
namespace {

/// Older operators name their modes for two axes.
void bind_interpolation(Binder& op, Interpolation& mode, bool is_for_two_axes) {
  Words<Interpolation> words{{"bilinear", Interpolation::linear}, {"bicubic", Interpolation::cubic}};
  if (!is_for_two_axes)
    words.insert(words.begin(), {{"linear", Interpolation::linear}, {"cubic", Interpolation::cubic}});
  op.choice("mode", mode, std::move(words));
}

/// The first Upsample had an attribute for each side of an image.
void bind_side_scales(Binder& op) {
  Floats scales{1, 1, 1, 1};
  if (const auto tensor = op.take_constant(2)) {
    const TensorView<float> given = tensor->view<float>();
    op.require(given.size() == scales.size() && given[0] == 1 && given[1] == 1);
    if (given.size() == scales.size()) scales.assign(given.begin(), given.end());
  }
  op.attribute("height_scale", scales[2]);
  op.attribute("width_scale", scales[3]);
  op.give_constant(2, "scales", Tensor::list(scales));
}

void bind_upsample(Binder& op, Resize& layer) {
  op.inputs({0, omitted, 1});
  op.opset() < 7 ? bind_side_scales(op) : op.input_or_attribute(2, "scales");
  bind_interpolation(op, layer.mode, op.opset() < 7);
  op.require(layer.mode != Interpolation::cubic);
  op.implies(layer.coordinates, CoordinateMode::asymmetric);
  op.implies(layer.nearest, NearestMode::simple);
}

void bind_resize(Binder& op, Resize& layer) {
  // The first Resize was Upsample under a new name.
  if (op.opset() < 11) return bind_upsample(op, layer);
  op.choice("mode", layer.mode);
  op.choice("coordinate_transformation_mode", layer.coordinates);
  op.choice("nearest_mode", layer.nearest);
  op.choice("keep_aspect_ratio_policy", layer.aspect);
  op.attribute("axes", layer.axes);
  op.attribute("antialias", layer.antialias);
  op.attribute("exclude_outside", layer.exclude_outside);
  op.attribute("cubic_coeff_a", layer.cubic_coefficient);
  op.attribute("extrapolation_value", layer.extrapolation_value);
  op.require(layer.nearest != NearestMode::simple);
  op.require(op.opset() >= 19 || layer.coordinates != CoordinateMode::half_pixel_symmetric);
  op.require(op.opset() < 13 || layer.coordinates != CoordinateMode::tf_half_pixel_for_nn);
}

void bind_grid_sample(Binder& op, GridSample& layer) {
  bind_interpolation(op, layer.mode, op.opset() < 20);
  op.choice("padding_mode", layer.padding);
  op.attribute("align_corners", layer.align_corners);
}

void bind_affine_grid(Binder& op, AffineGrid& layer) { op.attribute("align_corners", layer.align_corners); }

void bind_image_decoder(Binder& op, ImageDecoder& layer) {
  op.choice("pixel_format", layer.format, {{"Grayscale", PixelFormat::grayscale}});
}

}  // namespace

std::span<const Row> resampling_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_resize>("Resize"),
      row<bind_upsample>("Upsample"),
      row<bind_grid_sample>("GridSample"),
      row<bind_grid_sample>("GridSample", runtime),
      row<bind_affine_grid>("AffineGrid"),
      row<bind_image_decoder>("ImageDecoder"),
  });
  return rows;
}

}  // namespace strata::bindings
