#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/window.hpp"

namespace strata {

/// Over any number of spatial axes. Inputs: data, weights, [bias], [residual to add].
struct Convolution {
  Window window{};
  std::int64_t groups = 1;
  Layout layout = Layout::channels_first;
  /// Weights are [filters, channels / groups, kernel...], or [filters, kernel..., channels / groups].
  Layout weight_layout = Layout::channels_first;
  FusedActivation fused{};
  STRATA_LAYER(Convolution, window, groups, layout, weight_layout, fused);
};

/// Inputs: data, weights [channels, filters / groups, kernel...], [bias].
struct TransposedConvolution {
  Window window{};
  std::int64_t groups = 1;
  Ints output_padding{};
  /// The spatial sizes of the output, if they are given in place of pads.
  Ints output_shape{};
  Layout layout = Layout::channels_first;
  STRATA_LAYER(TransposedConvolution, window, groups, output_padding, output_shape, layout);
};

/// Inputs: data, weights, offsets, [bias], [mask].
struct DeformableConvolution {
  Window window{};
  std::int64_t groups = 1;
  std::int64_t offset_groups = 1;
  STRATA_LAYER(DeformableConvolution, window, groups, offset_groups);
};

/// Depthwise over the last axis, looking only back.
/// Inputs: data, weights, [bias], [state]. Outputs: data, state.
struct CausalConvolution {
  bool silu = false;
  STRATA_LAYER(CausalConvolution, silu);
};

/// Sums column blocks back into an image. Inputs: columns, image shape, block shape.
struct Col2Im {
  Window window{};
  STRATA_LAYER(Col2Im, window);
};

}  // namespace strata
