#include "strata/kernels/indexing.hpp"

#include <algorithm>

#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"

namespace strata::kernels {
namespace {

/// What the layers here have in common: data, and an output that is picked from it.
struct Picking {
  explicit Picking(const Layer& picker)
      : layer(picker),
        data(*picker.input(0)->tensor()),
        sizes(sizes_of(data)),
        strides(strides_of(data)),
        tracks(tracks_of(data)) {}

  [[nodiscard]] Ints list(std::size_t slot) const {
    return layer.input(slot) ? numbers_of<std::int64_t>(*layer.input(slot)->tensor()) : Ints{};
  }
  [[nodiscard]] std::vector<std::size_t> axes() const {
    const Ints all = normalized_axes(layer).value();
    return {all.begin(), all.end()};
  }
  [[nodiscard]] std::int64_t result_size(std::size_t axis) const {
    return *layer.output()->shape()[axis].constant();
  }
  /// The offset of an index, which may count from the end.
  [[nodiscard]] std::int64_t offset_of(std::int64_t index, std::size_t axis) const {
    if (index < -sizes[axis] || index >= sizes[axis])
      throw Fault(Code::bad_index, "the index {} is outside an axis of {}", index, sizes[axis]);
    return (index < 0 ? index + sizes[axis] : index) * strides[axis];
  }
  /// The offset of each tuple on the last axis of the second input.
  [[nodiscard]] Ints tuple_offsets(std::size_t length) const {
    const Ints indices = list(1);
    Ints offsets(indices.size() / length);
    for (std::size_t i = 0; i < indices.size(); ++i) offsets[i / length] += offset_of(indices[i], i % length);
    return offsets;
  }
  [[nodiscard]] Tensor result(std::optional<Tensor> filler = {}) const {
    return picked(data, layer.output()->shape(), tracks, std::move(filler));
  }

  const Layer& layer;
  const Tensor& data;
  Ints sizes;
  Ints strides;
  Tracks tracks;
};

Track listed(Ints offsets) {
  const auto shared = std::make_shared<const Ints>(std::move(offsets));
  return {std::ssize(*shared),
          [shared](std::int64_t place) { return (*shared)[static_cast<std::size_t>(place)]; }};
}

std::size_t tuple_length(const Layer& layer) {
  const Ints sizes = sizes_of(*layer.input(1)->tensor());
  return sizes.empty() ? 0 : static_cast<std::size_t>(sizes.back());
}

/// The place on an axis that padding repeats at a place outside it.
std::int64_t padded_place(PadMode mode, std::int64_t place, std::int64_t size) {
  if (mode == PadMode::edge) return std::clamp<std::int64_t>(place, 0, size - 1);
  if (mode == PadMode::wrap) return (place + size) % size;
  return place < 0 ? -place : std::min(place, 2 * (size - 1) - place);
}

}  // namespace

std::optional<Tensor> split_layer(const Layer& layer, std::size_t slot) {
  Picking from{layer};
  const std::size_t axis = from.axes().at(0);
  std::int64_t first = 0;
  for (const Value* part : layer.outputs().first(slot + 1)) {
    if (!part || !part->shape().is_static()) return std::nullopt;
    from.tracks[axis] =
        Track::evenly(*part->shape()[axis].constant(), from.strides[axis], first * from.strides[axis]);
    first += from.tracks[axis].size;
  }
  return picked(from.data, layer.output(slot)->shape(), from.tracks);
}

std::optional<Tensor> slice_layer(const Layer& layer) {
  Picking from{layer};
  const Ints starts = from.list(1);
  const Ints steps = from.list(4);
  for (std::size_t entry = 0; const std::size_t axis : from.axes()) {
    const std::int64_t size = from.sizes[axis];
    const std::int64_t step = steps.empty() ? 1 : std::clamp(steps.at(entry), -size, size);
    const std::int64_t start = starts.at(entry++);
    const std::int64_t first =
        std::min(std::max<std::int64_t>(start < 0 ? start + size : start, 0), size - 1);
    from.tracks[axis] =
        Track::evenly(from.result_size(axis), step * from.strides[axis], first * from.strides[axis]);
  }
  return from.result();
}

std::optional<Tensor> pad_layer(const Layer& layer) {
  Picking from{layer};
  const PadMode mode = layer.as<Pad>()->mode;
  const Ints pads = from.list(1);
  const auto axes = from.axes();
  for (std::size_t entry = 0; entry < axes.size(); ++entry) {
    const std::int64_t before = pads.at(entry);
    const std::int64_t size = from.sizes[axes[entry]];
    const std::int64_t stride = from.strides[axes[entry]];
    const auto [least, most] = std::minmax(before, pads.at(axes.size() + entry));
    // Runtimes differ on what is repeated of an axis that is cropped, or shorter than its pads.
    if (mode != PadMode::constant && (least < 0 || most >= size)) return std::nullopt;
    from.tracks[axes[entry]] = {from.result_size(axes[entry]), [=](std::int64_t place) {
                                  place -= before;
                                  if (mode != PadMode::constant)
                                    return padded_place(mode, place, size) * stride;
                                  return place >= 0 && place < size ? place * stride : Track::gap;
                                }};
  }
  if (!layer.input(2)) return from.result();
  const Tensor& filler = *layer.input(2)->tensor();
  if (filler.dtype() != from.data.dtype() || filler.count() != 1) return std::nullopt;
  return from.result(filler);
}

std::optional<Tensor> tile_layer(const Layer& layer) {
  Picking from{layer};
  for (std::size_t axis = 0; axis < from.sizes.size(); ++axis) {
    from.tracks[axis] = {from.result_size(axis), [size = from.sizes[axis], stride = from.strides[axis]](
                                                     std::int64_t place) { return place % size * stride; }};
  }
  return from.result();
}

std::optional<Tensor> triangle_layer(const Layer& layer) {
  Picking from{layer};
  const bool is_upper = layer.as<Triangle>()->upper;
  const std::int64_t diagonal = layer.input(1) ? from.list(1).at(0) : 0;
  const std::int64_t width = from.sizes.back();
  from.tracks.pop_back();
  from.tracks.back() = {from.tracks.back().size * width, [=](std::int64_t place) {
                          const std::int64_t above = place % width - place / width;
                          return (is_upper ? above >= diagonal : above <= diagonal) ? place : Track::gap;
                        }};
  return from.result();
}

std::optional<Tensor> gather_layer(const Layer& layer) {
  Picking from{layer};
  const std::size_t axis = from.axes().at(0);
  Ints offsets = from.list(1);
  for (std::int64_t& entry : offsets) entry = from.offset_of(entry, axis);
  from.tracks[axis] = listed(std::move(offsets));
  return from.result();
}

std::optional<Tensor> gather_elements_layer(const Layer& layer) {
  Picking from{layer};
  const std::size_t along = from.axes().at(0);
  const Ints sizes = sizes_of(*layer.input(1)->tensor());
  Ints offsets = from.list(1);
  for (std::int64_t flat = 0; std::int64_t& entry : offsets) {
    entry = from.offset_of(entry, along);
    std::int64_t rest = flat++;
    for (std::size_t axis = sizes.size(); axis-- > 0; rest /= sizes[axis])
      entry += axis == along ? 0 : from.offset_of(rest % sizes[axis], axis);
  }
  from.tracks = {listed(std::move(offsets))};
  return from.result();
}

std::optional<Tensor> gather_nd_layer(const Layer& layer) {
  Picking from{layer};
  const std::size_t length = tuple_length(layer);
  if (layer.as<GatherNd>()->batch_dims != 0 || length == 0) return std::nullopt;
  from.tracks = {listed(from.tuple_offsets(length)), Track::evenly(from.strides.at(length - 1), 1)};
  return from.result();
}

std::optional<Tensor> scatter_nd_layer(const Layer& layer) {
  const Picking from{layer};
  const std::size_t length = tuple_length(layer);
  if (layer.as<ScatterNd>()->reduction != ScatterReduction::none || length == 0) return std::nullopt;
  const std::vector sources{from.data, *layer.input(2)->tensor()};
  const std::size_t width = element_size(from.data.dtype());
  const std::size_t part = static_cast<std::size_t>(from.strides.at(length - 1)) * width;
  const Ints offsets = from.tuple_offsets(length);
  if (offsets.size() * part != static_cast<std::size_t>(sources[1].count()) * width) return std::nullopt;
  return computed(from.data.dtype(), from.data.shape(), sources, [=](const detail::Sink& sink) {
    std::vector<std::byte> all;
    detail::stream(sources[0], [&](std::span<const std::byte> block) {
      all.insert(all.end(), block.begin(), block.end());
    });
    const Bytes updates = detail::load(sources[1]);
    for (std::size_t i = 0; i < offsets.size(); ++i)
      std::ranges::copy(updates.span.subspan(i * part, part),
                        all.begin() + offsets[i] * static_cast<std::int64_t>(width));
    sink(all);
  });
}

std::optional<Tensor> non_zero_layer(const Layer& layer) {
  constexpr std::int64_t most_elements = std::int64_t{1} << 20;
  const Picking from{layer};
  if (from.sizes.empty() || !is_number(from.data.dtype()) || from.data.count() > most_elements)
    return std::nullopt;
  const std::vector<double> numbers = numbers_of<double>(from.data);
  Ints places;
  for (std::size_t axis = 0; axis < from.sizes.size(); ++axis) {
    for (std::int64_t flat = 0; const double number : numbers) {
      if (number != 0) places.push_back(flat / from.strides[axis] % from.sizes[axis]);
      ++flat;
    }
  }
  return Tensor::of({std::ssize(from.sizes), std::ssize(places) / std::ssize(from.sizes)}, places);
}

}  // namespace strata::kernels
