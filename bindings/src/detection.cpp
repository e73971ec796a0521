#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_crop_and_resize(Binder& op, CropAndResize& layer) {
  op.one_of("mode", layer.mode, {{"bilinear", Interpolation::linear}, {"nearest", Interpolation::nearest}});
  op.attribute("extrapolation_value", layer.extrapolation_value);
}

/// TensorRT finds a plugin by its name and this.
void bind_plugin_version(Binder& op) {
  std::string version = "1";
  op.attribute("plugin_version", version);
  if (version != "1")
    throw UnknownValue(text("the plugin_version '{}'", version), "plugin_version must be 1");
}

void bind_pyramid_roi_align(Binder& op, PyramidRoiAlign& layer) {
  bind_plugin_version(op);
  op.attribute("pooled_size", layer.side);
  op.attribute("image_size", layer.image_size);
  op.require(layer.image_size.empty() != op.takes("image_size"));
}

void bind_efficient_nms(Binder& op, BestDetections& layer) {
  bind_plugin_version(op);
  op.attribute("max_output_boxes", layer.most);
  op.attribute("iou_threshold", layer.overlap_threshold);
  op.attribute("score_threshold", layer.score_threshold);
  std::int64_t background = layer.background_class.value_or(-1);
  op.attribute("background_class", background);
  if (background != -1) layer.background_class = background;
  op.attribute("box_coding", layer.center_point_box);
  op.attribute("score_activation", layer.sigmoid, OtherNumbers::are_true);
}

}  // namespace

std::span<const Row> detection_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_crop_and_resize>("CropAndResize", runtime),
      row<bind_pyramid_roi_align>("MultilevelCropAndResize_TRT", "", Row::never),
      row<bind_pyramid_roi_align>("PyramidROIAlign_TRT", "", Row::never),
      row<bind_efficient_nms>("EfficientNMS_TRT", "", Row::never),
  });
  return rows;
}

}  // namespace strata::bindings
