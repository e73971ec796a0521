#include "builders/builders.hpp"

namespace strata::parser {
namespace {

/// Older operators name their modes for two axes.
Interpolation interpolation_of(const Node& node) {
  const auto mode = node.get<std::string>("mode");
  return mode == "bilinear"  ? Interpolation::linear
         : mode == "bicubic" ? Interpolation::cubic
                             : node.choice<Interpolation>("mode");
}

}  // namespace

Resize parse_upsample(Node& node) {
  node.select_inputs({0, Node::omitted, 1});
  node.set_input_from(2, "scales");
  if (node.opset() < 7)
    node.set_input(
        2, "scales",
        Tensor::list(Floats{1, 1, node.get<float>("height_scale"), node.get<float>("width_scale")}));
  return {.mode = interpolation_of(node),
          .coordinates = CoordinateMode::asymmetric,
          .nearest = NearestMode::simple};
}

Resize parse_resize(Node& node) {
  // The first Resize was Upsample under a new name.
  if (node.opset() < 11) return parse_upsample(node);
  return {.mode = node.choice<Interpolation>("mode"),
          .coordinates = node.choice<CoordinateMode>("coordinate_transformation_mode"),
          .nearest = node.choice<NearestMode>("nearest_mode"),
          .aspect = node.choice<AspectPolicy>("keep_aspect_ratio_policy"),
          .axes = node.get<Ints>("axes"),
          .antialias = node.find<bool>("antialias").value_or(false),
          .exclude_outside = node.get<bool>("exclude_outside"),
          .cubic_coefficient = node.get<float>("cubic_coeff_a"),
          .extrapolation_value = node.get<float>("extrapolation_value")};
}

GridSample parse_grid_sample(Node& node) {
  return {interpolation_of(node), node.choice<GridPadding>("padding_mode"), node.get<bool>("align_corners")};
}

AffineGrid parse_affine_grid(Node& node) { return {node.get<bool>("align_corners")}; }
ImageDecoder parse_image_decoder(Node& node) { return {node.choice<PixelFormat>("pixel_format")}; }

}  // namespace strata::parser
