#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/window.hpp"

namespace strata {

/// `fused(data * weights + bias + residual)`, a cross-correlation over any number of spatial axes. Padding is
/// zeros.
struct Convolution {
  Window window{};
  std::int64_t groups = 1;
  Layout layout = Layout::channels_first;
  /// Weights are [filters, channels / groups, kernel...], or [filters, kernel..., channels / groups].
  Layout weight_layout = Layout::channels_first;
  FusedActivation fused{};
  STRATA_LAYER(Convolution, window, groups, layout, weight_layout, fused);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, [bias], [residual]",
            .layout = &layout,
            .weight_layout = &weight_layout,
            .window = &window};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer) const;
  [[nodiscard]] Dim scaled_channels(const Inference& in, std::size_t slot) const;
};

/// Each element of the data adds its multiple of the kernel to the result, a stride apart; then the pads are
/// cut off, and the bias is added. Weights are [channels, filters / groups, kernel...].
struct TransposedConvolution {
  Window window{};
  std::int64_t groups = 1;
  Ints output_padding{};
  /// The spatial sizes of the output, if they are given in place of pads.
  Ints output_shape{};
  Layout layout = Layout::channels_first;
  STRATA_LAYER(TransposedConvolution, window, groups, output_padding, output_shape, layout);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, [bias]", .layout = &layout, .window = &window};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer) const;
};

/// A convolution whose taps are moved by the offsets, read by linear interpolation, and multiplied by the
/// mask.
struct DeformableConvolution {
  Window window{};
  std::int64_t groups = 1;
  std::int64_t offset_groups = 1;
  STRATA_LAYER(DeformableConvolution, window, groups, offset_groups);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, offsets, [bias], [mask]", .window = &window};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer) const;
};

/// `silu(data * weights + bias)`, depthwise along the sequence and looking only back: into the state, or at
/// zeros. The new state is the end of what it looked at.
struct CausalConvolution {
  bool silu = false;
  std::int64_t dilation = 1;
  /// The data is [batch, channels, length], or [batch, length, channels...].
  Layout layout = Layout::channels_first;
  /// If not set: that of the data.
  std::optional<Layout> state_layout{};
  /// If not set: just what the kernel looks back at.
  std::optional<std::int64_t> state_length{};
  /// If set, a state has a first axis, with the states after each of this many last positions.
  std::optional<std::int64_t> state_window{};
  /// If set, it reads only this many of the data's channels, from `first_channel` on.
  std::optional<std::int64_t> channels{};
  std::int64_t first_channel = 0;
  /// How many of the data's first positions the updates hold.
  std::int64_t update_capacity = 0;
  STRATA_LAYER(CausalConvolution, silu, dilation, layout, state_layout, state_length, state_window, channels,
               first_channel, update_capacity);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, [bias], [state]", .outputs = "result, [state], [updates]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// Sums column blocks back into an image.
struct Col2Im {
  Window window{};
  STRATA_LAYER(Col2Im, window);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "columns, image shape, block shape", .window = &window};
  }
};

}  // namespace strata
