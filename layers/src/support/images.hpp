#pragma once

// Tensors with a batch axis, a channel axis and spatial axes, and the windows that move over them.

#include "strata/graph/inference.hpp"
#include "strata/layers/window.hpp"

namespace strata {

struct Image {
  Dim batch;
  Dim channels;
  Dims spatial;

  /// The shape must have at least two axes.
  static Image of(const Shape& shape, Layout layout);
  /// An input with this many spatial axes. Its dims are unknown if its rank is.
  static Image of(const Inference& in, std::size_t slot, Layout layout, std::size_t spatial_rank);

  [[nodiscard]] Type type(DataType dtype, Layout layout) const;
};

/// Whether each list of the window is empty, or has the length for this many spatial axes.
bool has_spatial_rank(const Window& window, std::size_t spatial_rank);

/// Checks that each list of the window suits this many spatial axes.
void check_window(const Inference& in, const Window& window, std::size_t spatial_rank);

/// The positions that a kernel covers, from its first to its last, once dilated.
inline Dim span_of(const Window& window, std::size_t axis, const Dim& kernel) {
  return (kernel - 1) * window.dilation(axis) + 1;
}

inline Dim padding_of(const Window& window, std::size_t axis) {
  return Dim{window.pad_before(axis)} + window.pad_after(axis);
}

/// The length that SAME padding makes of `size`, for a window that covers `span`.
inline Dim same_padded(const Window& window, std::size_t axis, const Dim& size, const Dim& span) {
  return (ceil_div(size, window.stride(axis)) - 1) * window.stride(axis) + span;
}

/// What a transposed convolution makes of `size`, before any padding is cut off.
inline Dim spread_size(const Window& window, const Ints& output_padding, std::size_t axis, const Dim& size,
                       const Dim& kernel) {
  return (size - 1) * window.stride(axis) + span_of(window, axis, kernel) +
         (axis < output_padding.size() ? output_padding[axis] : 0);
}

/// The number of places for a window that must fit its padded input.
Dim fitting_windows(Inference& in, const Window& window, std::size_t axis, const Dim& size,
                    const Dim& kernel);

}  // namespace strata
