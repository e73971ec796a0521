#pragma once

#include <functional>

#include "strata/kernels/numbers.hpp"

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
  [[nodiscard]] static Track listed(Ints offsets);
};

using Tracks = std::vector<Track>;

/// The product of the sizes, which cannot overflow.
[[nodiscard]] double count_of(std::span<const Track> tracks);
[[nodiscard]] Ints strides_of(const Tensor& tensor);
/// The tracks that leave each element where it is.
[[nodiscard]] Tracks tracks_of(const Tensor& tensor);
/// Those that broadcast it to these sizes.
[[nodiscard]] Tracks tracks_of(const Tensor& tensor, const Ints& sizes);

/// Reads a tensor's elements along tracks, a piece at a time. It holds the part that they span meanwhile.
class Walk {
 public:
  /// Gaps read as the element of `filler`, or as zeros. Throws a `Fault` for tracks that are empty or leave
  /// the source,
  /// so a kernel that misjudges its operands cannot read past them.
  Walk(const Tensor& source, const Tracks& tracks, const std::optional<Tensor>& filler = {});

  /// The next elements, as many as fit.
  void read(std::span<std::byte> into);
  template <class Number>
  void read_numbers(std::span<Number> into) {
    buffer_.resize(into.size() * width_);
    read(buffer_);
    decode(dtype_, buffer_, into);
  }

 private:
  template <std::size_t Width>
  void read_elements(std::span<std::byte> into);
  void next_row();

  Bytes source_;
  DataType dtype_;
  std::size_t width_;
  std::vector<std::byte> buffer_;
  std::array<std::byte, 16> filler_{};
  /// Of each outer axis, and then of the last.
  std::vector<Ints> offsets_;
  std::vector<std::size_t> place_;
  /// What the outer axes add up to, counted from the first element that is held.
  std::int64_t row_ = 0;
};

}  // namespace strata::kernels
