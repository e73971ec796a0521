#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(AutoPad, notset, same_upper, same_lower, valid);

/// How a kernel moves over the spatial axes. An empty list means 1 on each axis, or no padding.
struct Window {
  /// A convolution may leave this to the shape of its weights.
  Ints kernel{};
  Ints strides{};
  Ints dilations{};
  /// The start of each axis, then the ends. `explicit_pads` resolves `auto_pad` and `ceil_mode`.
  Ints pads{};
  AutoPad auto_pad = AutoPad::notset;
  bool ceil_mode = false;
  STRATA_FIELDS(kernel, strides, dilations, pads, auto_pad, ceil_mode);

  [[nodiscard]] std::int64_t stride(std::size_t axis) const { return strides.empty() ? 1 : strides.at(axis); }
  [[nodiscard]] std::int64_t dilation(std::size_t axis) const {
    return dilations.empty() ? 1 : dilations.at(axis);
  }
  [[nodiscard]] std::int64_t pad_before(std::size_t axis) const { return has_pads() ? pads.at(axis) : 0; }
  [[nodiscard]] std::int64_t pad_after(std::size_t axis) const {
    return has_pads() ? pads.at(pads.size() / 2 + axis) : 0;
  }
  [[nodiscard]] bool has_pads() const { return !pads.empty() && auto_pad == AutoPad::notset; }
  [[nodiscard]] bool pads_to_same() const {
    return auto_pad == AutoPad::same_upper || auto_pad == AutoPad::same_lower;
  }
};

}  // namespace strata
