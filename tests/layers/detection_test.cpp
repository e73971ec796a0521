#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Boxes are cut out at a fixed size", "[detection]") {
  const std::string maps = "float[n, r, 4] boxes, float[n, 6, h, w] a, float[n, 6, 4, 4] b";
  check_types({
      {13, "float[n, 3, h, w] x, float[r, 4] boxes, int32[r] i",
       "<int32[2] size = {4, 5}> y = com.microsoft.CropAndResize (x, boxes, i, size)", "float[r, 3, 4, 5]"},
      {13, maps, R"(y = PyramidROIAlign_TRT <pooled_size = 7, plugin_version = "1"> (boxes, a, b, b, b))",
       "float[n, r, 6, 7, 7]"},
      {13, maps,
       R"(y = MultilevelCropAndResize_TRT <pooled_size = 7, image_size = [3, 64, 64], plugin_version = "1"> (boxes, a, b, b, b))",
       "float[n, r, 6, 7, 7]"},
  });
  check_faults(
      {{13, "float[n, 3, h, w] x, float[2, 5] boxes, int32[2] i, int32[2] size",
        "y = com.microsoft.CropAndResize (x, boxes, i, size)", "shape-mismatch: must have shape [2, 4]"}});
}

TEST_CASE("TensorRT's suppression gives a fixed number of detections", "[detection]") {
  const std::string node =
      R"(y, y2, y3, y4 = EfficientNMS_TRT <background_class = -1, box_coding = 1, iou_threshold = 0.5,
      max_output_boxes = 5, plugin_version = "1", score_activation = 0, score_threshold = 0.25> (boxes, scores))";
  const std::string inputs = "float16[n, 9, 4] boxes, float16[n, 9, 3] scores";
  check_types({{13, inputs, node, "int32[n, 1]; float16[n, 5, 4]; float16[n, 5]; int32[n, 5]"}});
  check_layers(
      {{13, inputs, node,
        "BestDetections(most=5, overlap_threshold=0.5, score_threshold=0.25, center_point_box=true)"}});
  check_faults(
      {{13, "float[n, 9, 4] boxes, float[n, 8, 3] scores", node, "shape-mismatch: must agree on axis 1"}});
}

}  // namespace strata::test
