#include "strata/kernels/walk.hpp"

#include <algorithm>

#include "strata/kernels/lazy.hpp"

namespace strata::kernels {

Ints strides_of(const Tensor& tensor) { return Shape{tensor.shape().strides()}.constants().value(); }

Tracks tracks_of(const Tensor& tensor) { return tracks_of(tensor, sizes_of(tensor)); }

Tracks tracks_of(const Tensor& tensor, const Ints& sizes) {
  const Ints strides = strides_of(tensor);
  const std::size_t added = sizes.size() - strides.size();
  Tracks tracks;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    const bool repeats = axis < added || tensor.shape()[axis - added] == 1;
    tracks.push_back(Track::evenly(sizes[axis], repeats ? 0 : strides[axis - added]));
  }
  return tracks;
}

Walk::Walk(const Tensor& source, const Tracks& tracks, const std::optional<Tensor>& filler)
    : source_(detail::load(source)), width_(element_size(source.dtype())) {
  if (filler) std::ranges::copy(filler->bytes().first(width_), filler_.begin());
  for (const Track& track : tracks) {
    if (track.size == 1) {
      row_ += track.offset(0);
      continue;
    }
    Ints& offsets = offsets_.emplace_back();
    for (std::int64_t place = 0; place < track.size; ++place) offsets.push_back(track.offset(place));
  }
  if (offsets_.empty()) offsets_.push_back({0});
  place_.resize(offsets_.size());
  for (const Ints& outer : std::span{offsets_}.first(offsets_.size() - 1)) row_ += outer.at(0);
}

void Walk::read(std::span<std::byte> into) {
  switch (width_) {
    case 1: return read_elements<1>(into);
    case 2: return read_elements<2>(into);
    case 4: return read_elements<4>(into);
    case 8: return read_elements<8>(into);
    default: return read_elements<16>(into);
  }
}

template <std::size_t Width>
void Walk::read_elements(std::span<std::byte> into) {
  const std::span<const std::int64_t> columns = offsets_.back();
  const std::byte* const source = source_.span.data();
  while (!into.empty()) {
    const std::size_t count = std::min(into.size() / Width, columns.size() - place_.back());
    std::byte* to = into.data();
    for (const std::int64_t row = row_; const std::int64_t column : columns.subspan(place_.back(), count)) {
      const std::int64_t offset = row + column;
      std::memcpy(to, offset < 0 ? filler_.data() : source + static_cast<std::size_t>(offset) * Width, Width);
      to += Width;
    }
    into = into.subspan(count * Width);
    place_.back() += count;
    if (place_.back() == columns.size()) next_row();
  }
}

void Walk::next_row() {
  place_.back() = 0;
  for (std::size_t axis = place_.size() - 1; axis-- > 0;) {
    const Ints& offsets = offsets_[axis];
    std::size_t& place = place_[axis];
    row_ -= offsets[place];
    place = place + 1 == offsets.size() ? 0 : place + 1;
    row_ += offsets[place];
    if (place != 0) return;
  }
}

}  // namespace strata::kernels
