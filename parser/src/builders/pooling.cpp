#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {
namespace {

STRATA_ENUM(RoiMode, avg, max);
STRATA_ENUM(RoiCoordinates, half_pixel, output_half_pixel);

}  // namespace

Pooling parse_pool(Node& node, PoolOp op) {
  // The first LpPool took its norm as a float.
  const float p = op != PoolOp::lp   ? 2
                  : node.opset() < 2 ? node.get<float>("p")
                                     : static_cast<float>(node.get<std::int64_t>("p"));
  return {.op = op,
          .window = parse_window(node),
          .count_padding = node.find<bool>("count_include_pad").value_or(false),
          .p = p,
          .column_major_indices = node.find<bool>("storage_order").value_or(false),
          .layout = layout_of(node)};
}

Pooling parse_global_pool(Node& node, PoolOp op) {
  Pooling layer = parse_pool(node, op);
  layer.global = true;
  return layer;
}

Pooling parse_nhwc_max_pool(Node& node) {
  return {.op = PoolOp::max, .window = parse_window(node), .layout = Layout::channels_last};
}
Unpooling parse_max_unpool(Node& node) { return {parse_window(node)}; }

RoiPooling parse_max_roi_pool(Node& node) {
  const auto sides = node.get<Ints>("pooled_shape");
  if (sides.size() != 2)
    throw Fault(Code::bad_attribute, "pooled_shape is {}, but must be a height and a width", sides);
  return {sides[0], sides[1], node.get<float>("spatial_scale")};
}

RoiAlign parse_roi_align(Node& node) {
  // Before opset 16, coordinates were never shifted.
  const auto coordinates = node.choice("coordinate_transformation_mode", RoiCoordinates::output_half_pixel);
  return {.op = node.choice<RoiMode>("mode") == RoiMode::max ? PoolOp::max : PoolOp::average,
          .height = node.get<std::int64_t>("output_height"),
          .width = node.get<std::int64_t>("output_width"),
          .sampling_ratio = node.get<std::int64_t>("sampling_ratio"),
          .spatial_scale = node.get<float>("spatial_scale"),
          .half_pixel = coordinates == RoiCoordinates::half_pixel};
}

}  // namespace strata::parser
