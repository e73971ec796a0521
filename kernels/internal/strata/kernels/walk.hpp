#pragma once

#include <functional>

#include "strata/graph/tensor.hpp"

namespace strata::kernels {

/// An axis of a tensor that is picked from another. An element comes from the sum of its axes' offsets.
struct Track {
  /// The offset of a place that the source does not fill. Any sum with it is negative.
  static constexpr std::int64_t gap = -(std::int64_t{1} << 56);

  std::int64_t size;
  std::function<std::int64_t(std::int64_t)> offset;

  [[nodiscard]] static Track evenly(std::int64_t size, std::int64_t step, std::int64_t first = 0) {
    return {size, [=](std::int64_t place) { return first + place * step; }};
  }
};

using Tracks = std::vector<Track>;

[[nodiscard]] Ints strides_of(const Tensor& tensor);
/// The tracks that leave each element where it is.
[[nodiscard]] Tracks tracks_of(const Tensor& tensor);
/// Those that broadcast it to these sizes.
[[nodiscard]] Tracks tracks_of(const Tensor& tensor, const Ints& sizes);

/// Reads a tensor's elements along tracks, a piece at a time. It holds the whole tensor meanwhile.
class Walk {
 public:
  /// Gaps read as the element of `filler`, or as zeros.
  Walk(const Tensor& source, const Tracks& tracks, const std::optional<Tensor>& filler = {});

  /// The next elements, as many as fit.
  void read(std::span<std::byte> into);

 private:
  template <std::size_t Width>
  void read_elements(std::span<std::byte> into);
  void next_row();

  Bytes source_;
  std::size_t width_;
  std::array<std::byte, 16> filler_{};
  /// Of each outer axis, and then of the last.
  std::vector<Ints> offsets_;
  std::vector<std::size_t> place_;
  /// What the outer axes add up to.
  std::int64_t row_ = 0;
};

}  // namespace strata::kernels
