// Kernels that pick elements by their places, or put them there.

#include "strata/layers/indexing.hpp"

#include <algorithm>

#include "evaluators.hpp"
#include "functions.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/selection.hpp"
#include "strata/layers/slicing.hpp"

namespace strata::kernels {
namespace {

/// What the layers here have in common: data, and an output that is picked from it.
struct Picking {
  explicit Picking(const Site& site)
      : at(site),
        data(site.operand()),
        sizes(sizes_of(data)),
        strides(strides_of(data)),
        tracks(tracks_of(data)) {}

  /// The integers of an input, which must be `count`; none if it is omitted.
  [[nodiscard]] Ints list(std::size_t slot, std::optional<std::size_t> count = {}) const {
    Ints all = at.has(slot) ? to_integers(at.operand(slot)) : Ints{};
    if (count && all.size() != *count)
      throw Fault(Code::shape_mismatch, "its input {} needs {} entries", slot, *count);
    return all;
  }
  [[nodiscard]] std::vector<std::size_t> axes() const {
    const Ints all = at.axes();
    std::vector<std::size_t> axes;
    for (const std::int64_t axis : all) {
      if (std::ranges::count(all, axis) > 1) throw Fault(Code::bad_axis, "the axes {} name one twice", all);
      axes.push_back(static_cast<std::size_t>(axis));
    }
    return axes;
  }
  /// The offset of an index, which may count from the end.
  [[nodiscard]] std::int64_t offset_of(std::int64_t index, std::size_t axis) const {
    if (index < -sizes[axis] || index >= sizes[axis])
      throw Fault(Code::bad_index, "the index {} is outside an axis of {}", index, sizes[axis]);
    return (index < 0 ? index + sizes[axis] : index) * strides[axis];
  }
  /// The offset that each element of the second input names, along the layer's axis.
  [[nodiscard]] Ints element_offsets() const {
    const std::size_t along = at.axis();
    const Ints own = sizes_of(at.operand(1));
    if (own.size() != sizes.size())
      throw Fault(Code::shape_mismatch, "its indices need {} axes", sizes.size());
    Ints offsets = list(1);
    for (std::int64_t flat = 0; std::int64_t& entry : offsets) {
      entry = offset_of(entry, along);
      std::int64_t rest = flat++;
      for (std::size_t axis = own.size(); axis-- > 0; rest /= own[axis])
        entry += axis == along ? 0 : offset_of(rest % own[axis], axis);
    }
    return offsets;
  }
  /// The offset of the slice that each tuple on the last axis of the second input names, and the size of a
  /// slice.
  [[nodiscard]] std::pair<Ints, std::int64_t> tuple_offsets(std::size_t batch_axes) const {
    const Ints own = sizes_of(at.operand(1));
    const auto length = static_cast<std::size_t>(own.size() <= batch_axes ? 0 : own.back());
    if (length == 0 || batch_axes + length > sizes.size() ||
        !std::ranges::equal(std::span{own}.first(batch_axes), std::span{sizes}.first(batch_axes)))
      throw Fault(Code::shape_mismatch, "{} are no indices into {}", at.operand(1).type(), data.type());
    const Ints indices = list(1);
    Ints offsets(indices.size() / length);
    for (std::size_t i = 0; i < indices.size(); ++i)
      offsets[i / length] += offset_of(indices[i], batch_axes + i % length);
    if (batch_axes > 0) {
      const std::int64_t each = strides_of(at.operand(1))[batch_axes - 1] / own.back();
      for (std::int64_t tuple = 0; std::int64_t& offset : offsets)
        offset += tuple++ / each * strides[batch_axes - 1];
    }
    return {std::move(offsets), strides[batch_axes + length - 1]};
  }
  [[nodiscard]] Tensor result(std::optional<Tensor> filler = {}) const {
    return picked(data, at.shape(), tracks, std::move(filler));
  }

  const Site& at;
  const Tensor& data;
  Ints sizes;
  Ints strides;
  Tracks tracks;
};

/// The place on an axis that padding repeats at a place outside it.
std::int64_t padded_place(PadMode mode, std::int64_t place, std::int64_t size) {
  if (mode == PadMode::edge) return std::clamp<std::int64_t>(place, 0, size - 1);
  if (mode == PadMode::wrap) return (place + size) % size;
  return place < 0 ? -place : std::min(place, 2 * (size - 1) - place);
}

Result split_layer(const Site& at) {
  Picking from{at};
  const std::size_t axis = at.axis();
  if (from.data.count() == 0 || (at.slot > 0 && !at.layer.output(at.slot - 1))) return std::nullopt;
  const std::int64_t start =
      from.offset_of(at.earlier_elements / (from.data.count() / from.sizes[axis]), axis);
  from.tracks[axis] = Track::evenly(at.sizes()[axis], from.strides[axis], start);
  return from.result();
}

Result slice_layer(const Site& at) {
  Picking from{at};
  const auto axes = from.axes();
  const Ints starts = from.list(1, axes.size());
  const Ints steps =
      at.has(4) && at.operand(4).count() > 0 ? from.list(4, axes.size()) : Ints(axes.size(), 1);
  for (std::size_t entry = 0; const std::size_t axis : axes) {
    const std::int64_t size = from.sizes[axis];
    const std::int64_t step = std::clamp(steps[entry], -size, size);
    const std::int64_t start = starts[entry++];
    const std::int64_t first =
        std::min(std::max<std::int64_t>(start < 0 ? start + size : start, 0), size - 1);
    from.tracks[axis] =
        Track::evenly(at.sizes()[axis], step * from.strides[axis], first * from.strides[axis]);
  }
  return from.result();
}

Result pad_layer(const Site& at) {
  Picking from{at};
  const PadMode mode = at.as<Pad>().mode;
  const auto axes = from.axes();
  const Ints pads = from.list(1, 2 * axes.size());
  for (std::size_t entry = 0; entry < axes.size(); ++entry) {
    const std::int64_t before = pads[entry];
    const std::int64_t size = from.sizes[axes[entry]];
    const std::int64_t stride = from.strides[axes[entry]];
    const auto [least, most] = std::minmax(before, pads[axes.size() + entry]);
    if (least < -size) return std::nullopt;
    // Runtimes differ on what is repeated of an axis that is cropped, or shorter than its pads.
    if (mode != PadMode::constant && (least < 0 || most >= size)) return std::nullopt;
    from.tracks[axes[entry]] = {at.sizes()[axes[entry]], [=](std::int64_t place) {
                                  place -= before;
                                  if (mode != PadMode::constant)
                                    return padded_place(mode, place, size) * stride;
                                  return place >= 0 && place < size ? place * stride : Track::gap;
                                }};
  }
  if (!at.has(2)) return from.result();
  const Tensor& filler = at.operand(2);
  if (filler.dtype() != from.data.dtype() || filler.count() != 1) return std::nullopt;
  return from.result(filler);
}

Result tile_layer(const Site& at) {
  Picking from{at};
  if (from.data.count() == 0) return std::nullopt;
  for (std::size_t axis = 0; axis < from.sizes.size(); ++axis) {
    from.tracks[axis] = {at.sizes()[axis], [size = from.sizes[axis], stride = from.strides[axis]](
                                               std::int64_t place) { return place % size * stride; }};
  }
  return from.result();
}

Result triangle_layer(const Site& at) {
  Picking from{at};
  if (from.sizes.size() < 2) return std::nullopt;
  const bool is_upper = at.as<Triangle>().upper;
  const std::int64_t diagonal = at.has(1) ? from.list(1, 1).front() : 0;
  const std::int64_t width = from.sizes.back();
  from.tracks.pop_back();
  from.tracks.back() = {from.tracks.back().size * width, [=](std::int64_t place) {
                          const std::int64_t above = place % width - place / width;
                          return (is_upper ? above >= diagonal : above <= diagonal) ? place : Track::gap;
                        }};
  return from.result();
}

Result gather_layer(const Site& at) {
  Picking from{at};
  const std::size_t axis = at.axis();
  Ints offsets = from.list(1);
  for (std::int64_t& entry : offsets) entry = from.offset_of(entry, axis);
  from.tracks[axis] = Track::listed(std::move(offsets));
  return from.result();
}

Result gather_elements_layer(const Site& at) {
  const Picking from{at};
  return picked(from.data, at.shape(), {Track::listed(from.element_offsets())});
}

Result gather_nd_layer(const Site& at) {
  auto [offsets, length] = Picking{at}.tuple_offsets(static_cast<std::size_t>(at.as<GatherNd>().batch_dims));
  return picked(at.operand(), at.shape(), {Track::listed(std::move(offsets)), Track::evenly(length, 1)});
}

/// Each element of `place` becomes the function of it and its update, rounded as runtimes do after each.
template <class Number>
void combine(Function<Number> function, DataType dtype, std::span<std::byte> place,
             std::span<const std::byte> update) {
  std::vector<Number> numbers(place.size() / element_size(dtype));
  std::vector<Number> others(numbers.size());
  decode<Number>(dtype, place, numbers);
  decode<Number>(dtype, update, others);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = function(numbers[i], others[i], 0);
  encode<Number>(dtype, numbers, place);
}

/// The data, with a run of `length` updates at each offset.
Result scattered(const Site& at, ScatterReduction reduction, Ints offsets, std::int64_t length) {
  using enum ScatterReduction;
  const Tensor& updates = at.operand(2);
  const DataType dtype = at.dtype();
  if (updates.dtype() != dtype || std::ssize(offsets) * length != updates.count() || reduction == mean)
    return std::nullopt;
  if (reduction != none && (!is_number(dtype) || dtype == DataType::boolean || dtype == DataType::uint64))
    return std::nullopt;
  // Runtimes differ on the extreme of a NaN. To look for one at each step of a chain would be quadratic.
  if ((reduction == min || reduction == max) && is_floating(dtype) &&
      (is_patched(at.operand()) || extremes(at.operand()).has_nan || extremes(updates).has_nan))
    return std::nullopt;
  const BinaryOp op = reduction == add   ? BinaryOp::add
                      : reduction == mul ? BinaryOp::mul
                      : reduction == min ? BinaryOp::min
                                         : BinaryOp::max;
  const std::size_t width = element_size(dtype);
  return patched(at.operand(), updates, [=, offsets = std::move(offsets)](std::span<std::byte> all) {
    const Bytes loaded = detail::load(updates);
    const std::size_t part = static_cast<std::size_t>(length) * width;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      const std::span place = all.subspan(static_cast<std::size_t>(offsets[i]) * width, part);
      const std::span update = loaded.span.subspan(i * part, part);
      if (reduction == none)
        std::ranges::copy(update, place.begin());
      else if (is_floating(dtype))
        combine(float_function(op), dtype, place, update);
      else
        combine(integer_function(op), dtype, place, update);
    }
  });
}

Result scatter_elements_layer(const Site& at) {
  return scattered(at, at.as<ScatterElements>().reduction, Picking{at}.element_offsets(), 1);
}

Result scatter_nd_layer(const Site& at) {
  auto [offsets, length] = Picking{at}.tuple_offsets(0);
  return scattered(at, at.as<ScatterNd>().reduction, std::move(offsets), length);
}

Result reverse_sequence_layer(const Site& at) {
  Picking from{at};
  const auto time = static_cast<std::size_t>(at.as<ReverseSequence>().time_axis);
  if (time > 1 || from.sizes.size() < 2) return std::nullopt;
  const Ints lengths = from.list(1, from.sizes[1 - time]);
  Ints offsets;
  for (std::int64_t flat = 0; flat < from.sizes[0] * from.sizes[1]; ++flat) {
    const std::array place{flat / from.sizes[1], flat % from.sizes[1]};
    const std::int64_t length = lengths[static_cast<std::size_t>(place[1 - time])];
    // For a length of 0, ONNX Runtime copies nothing.
    if (length < 1) return std::nullopt;
    offsets.push_back(from.offset_of(place[1 - time], 1 - time) +
                      from.offset_of(place[time] < length ? length - 1 - place[time] : place[time], time));
  }
  return picked(from.data, at.shape(),
                {Track::listed(std::move(offsets)), Track::evenly(from.strides[1], 1)});
}

Result compress_layer(const Site& at) {
  const bool has_axis = at.as<Compress>().axis.has_value();
  const Tensor data = has_axis ? at.operand() : reshaped(at.operand(), {at.operand().count()});
  const std::size_t axis = has_axis ? at.axis() : 0;
  Tracks tracks = tracks_of(data);
  if (at.operand(1).count() > tracks[axis].size) return std::nullopt;
  Ints offsets;
  for (std::int64_t place = 0; const std::int64_t is_kept : to_integers(at.operand(1))) {
    if (is_kept != 0) offsets.push_back(tracks[axis].offset(place));
    ++place;
  }
  Dims dims = data.shape().to_dims();
  dims[axis] = std::ssize(offsets);
  tracks[axis] = Track::listed(std::move(offsets));
  return picked(data, std::move(dims), std::move(tracks));
}

Result non_zero_layer(const Site& at) {
  constexpr std::int64_t most_elements = std::int64_t{1} << 20;
  const Picking from{at};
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

}  // namespace

Evaluators indexing_evaluators() {
  using enum Evaluator::Needs;
  return {
      {Split::kind, split_layer, sizes},
      {Slice::kind, slice_layer, sizes},
      {Pad::kind, pad_layer, sizes},
      {Tile::kind, tile_layer, sizes},
      {Triangle::kind, triangle_layer, sizes},
      {ReverseSequence::kind, reverse_sequence_layer, sizes},
      {Gather::kind, gather_layer, sizes},
      {GatherElements::kind, gather_elements_layer, sizes},
      {GatherNd::kind, gather_nd_layer, sizes},
      {ScatterElements::kind, scatter_elements_layer, sizes},
      {ScatterNd::kind, scatter_nd_layer, sizes},
      {Compress::kind, compress_layer, nothing},
      {NonZero::kind, non_zero_layer, nothing},
  };
}

}  // namespace strata::kernels
