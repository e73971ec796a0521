#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_nhwc_conv(Binder& op, Convolution& layer) {
  bind_conv(op, layer);
  op.implies(layer.layout, Layout::channels_last);
  op.implies(layer.weight_layout, Layout::channels_last);
}

void bind_conv_transpose(Binder& op, TransposedConvolution& layer) {
  bind_window(op, layer.window);
  op.attribute("group", layer.groups);
  op.attribute("output_padding", layer.output_padding);
  op.attribute("output_shape", layer.output_shape);
}

void bind_deform_conv(Binder& op, DeformableConvolution& layer) {
  bind_window(op, layer.window);
  op.attribute("group", layer.groups);
  op.attribute("offset_group", layer.offset_groups);
}

void bind_causal_conv(Binder& op, CausalConvolution& layer) {
  std::int64_t spatial_axes = 1;
  op.attribute("ndim", spatial_axes);
  if (spatial_axes != 1) throw Fault(Code::bad_attribute, "ndim must be 1");
  op.one_of("activation", layer.silu, {{"none", false}, {"silu", true}, {"swish", true}});
  op.attribute("dilation", layer.dilation);
  bind_layout(op, layer.layout);
  std::optional<std::int64_t> state_is_last;
  if (layer.state_layout) state_is_last = layer.state_layout == Layout::channels_last ? 1 : 0;
  op.attribute("state_channels_last", state_is_last, {-1});
  if (state_is_last)
    layer.state_layout = *state_is_last == 0 ? Layout::channels_first : Layout::channels_last;
  op.attribute("state_length", layer.state_length, {0});
  op.attribute("state_window", layer.state_window, {0});
  op.attribute("input_channels", layer.channels, {0});
  op.attribute("input_channel_offset", layer.first_channel);
  op.attribute("state_update_capacity", layer.update_capacity);
}

void bind_col2im(Binder& op, Col2Im& layer) { bind_window(op, layer.window); }

}  // namespace

void bind_window(Binder& op, Window& window) {
  op.attribute("kernel_shape", window.kernel);
  op.attribute("strides", window.strides);
  op.attribute("dilations", window.dilations);
  op.attribute("pads", window.pads);
  // Some exporters write an empty string for no automatic padding.
  op.choice("auto_pad", window.auto_pad, {{"notset", AutoPad::notset}, {"", AutoPad::notset}});
  op.attribute("ceil_mode", window.ceil_mode);
}

void bind_layout(Binder& op, Layout& layout) {
  bool is_last = layout == Layout::channels_last;
  op.attribute("channels_last", is_last);
  layout = is_last ? Layout::channels_last : Layout::channels_first;
}

void bind_conv(Binder& op, Convolution& layer) {
  bind_window(op, layer.window);
  op.attribute("group", layer.groups);
  bind_layout(op, layer.layout);
  bind_fused_activation(op, layer.fused);
}

std::span<const Row> convolution_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_conv>("Conv"),
      row<bind_conv>("FusedConv", runtime),
      row<bind_nhwc_conv>("NhwcConv", runtime),
      row<bind_nhwc_conv>("NhwcFusedConv", runtime),
      row<bind_conv_transpose>("ConvTranspose"),
      row<bind_deform_conv>("DeformConv"),
      row<bind_causal_conv>("CausalConvWithState"),
      row<bind_causal_conv>("CausalConvWithState", runtime),
      row<bind_col2im>("Col2Im"),
  });
  return rows;
}

}  // namespace strata::bindings
