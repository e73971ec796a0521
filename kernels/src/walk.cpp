#include "strata/kernels/walk.hpp"

#include <algorithm>

#include "strata/kernels/lazy.hpp"

namespace strata::kernels {

Track Track::listed(Ints offsets) {
  const auto shared = std::make_shared<const Ints>(std::move(offsets));
  return {std::ssize(*shared),
          [shared](std::int64_t place) { return (*shared)[static_cast<std::size_t>(place)]; }};
}

double count_of(std::span<const Track> tracks) {
  double count = 1;
  for (const Track& track : tracks) count *= static_cast<double>(track.size);
  return count;
}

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
    : dtype_(source.dtype()), width_(element_size(dtype_)) {
  if (filler) std::ranges::copy(filler->bytes().first(width_), filler_.begin());
  std::int64_t first = 0;
  std::int64_t last = 0;
  bool is_all_gaps = false;
  for (const Track& track : tracks) {
    if (track.size <= 0) throw Fault(Code::bad_index, "no element of {} is read", source.type());
    Ints offsets(static_cast<std::size_t>(track.size));
    std::int64_t least = source.count();
    std::int64_t greatest = Track::gap;
    for (std::int64_t place = 0; std::int64_t& offset : offsets) {
      offset = track.offset(place++);
      if (offset == Track::gap) continue;
      least = std::min(least, offset);
      greatest = std::max(greatest, offset);
    }
    is_all_gaps = is_all_gaps || std::ranges::count(offsets, Track::gap) == track.size;
    if (is_all_gaps) break;
    if (least < 0 || greatest >= source.count() - last) {
      last = source.count();
      continue;
    }
    first += least;
    last += greatest;
    if (track.size == 1)
      row_ += offsets.front();
    else
      offsets_.push_back(std::move(offsets));
  }
  if (is_all_gaps) {
    offsets_ = {{Track::gap}};
  } else if (last >= source.count()) {
    throw Fault(Code::bad_index, "it reads past the end of {}", source.type());
  } else {
    source_ =
        load_range(source, first, last + 1, static_cast<std::int64_t>(std::min(count_of(tracks), 0x1p62)));
  }
  if (offsets_.empty()) offsets_.push_back({0});
  place_.resize(offsets_.size());
  row_ -= first;
  for (const Ints& outer : std::span{offsets_}.first(offsets_.size() - 1)) row_ += outer.front();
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
