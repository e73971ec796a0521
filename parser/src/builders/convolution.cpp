#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {
namespace {

STRATA_ENUM(CausalActivation, none, silu, swish);

}  // namespace

Window parse_window(Node& node) {
  // Some exporters write an empty string for no automatic padding.
  const bool has_auto_pad = !node.find<std::string>("auto_pad").value_or("").empty();
  return {.kernel = node.get<Ints>("kernel_shape"),
          .strides = node.get<Ints>("strides"),
          .dilations = node.get<Ints>("dilations"),
          .pads = node.get<Ints>("pads"),
          .auto_pad = has_auto_pad ? node.choice<AutoPad>("auto_pad") : AutoPad::notset,
          .ceil_mode = node.find<bool>("ceil_mode").value_or(false)};
}

Convolution parse_conv(Node& node) {
  return {.window = parse_window(node),
          .groups = node.get<std::int64_t>("group"),
          .layout = layout_of(node),
          .fused = parse_fused_activation(node)};
}

Convolution parse_nhwc_conv(Node& node) {
  Convolution layer = parse_conv(node);
  layer.layout = layer.weight_layout = Layout::channels_last;
  return layer;
}

TransposedConvolution parse_conv_transpose(Node& node) {
  return {parse_window(node), node.get<std::int64_t>("group"), node.get<Ints>("output_padding"),
          node.get<Ints>("output_shape")};
}

DeformableConvolution parse_deform_conv(Node& node) {
  return {parse_window(node), node.get<std::int64_t>("group"), node.get<std::int64_t>("offset_group")};
}

CausalConvolution parse_causal_conv(Node& node) {
  if (node.find<std::int64_t>("ndim").value_or(1) != 1) throw Fault(Code::bad_attribute, "ndim must be 1");
  return {node.choice<CausalActivation>("activation") != CausalActivation::none};
}

Col2Im parse_col2im(Node& node) { return {parse_window(node)}; }

}  // namespace strata::parser
