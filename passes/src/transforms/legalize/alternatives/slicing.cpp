// Cutting, padding and repeating, by each other.

#include "strata/layers/slicing.hpp"

#include <algorithm>

#include "strata/layers/blocks.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

/// The places that a slice takes on one axis. There is at least one.
struct Stride {
  std::int64_t axis;
  std::int64_t first;
  std::int64_t count;
  std::int64_t step;

  /// Just past the last place.
  [[nodiscard]] std::int64_t end() const {
    const std::int64_t past = first + (count - 1) * step + (step > 0 ? 1 : -1);
    return past < 0 ? -open_end : past;
  }
};

/// For the axes that the slice changes, in rising order.
std::vector<Stride> strides_of(const Site& at) {
  const auto slices = explicit_slice(at.layer);
  if (!slices) throw Decline("its bounds are not known");
  std::vector<Stride> strides;
  for (const std::int64_t axis : counting(0, std::ssize(*slices))) {
    const auto& [first, step, count] = nth(*slices, axis);
    if (count == at.input(0).dim(axis) && step == 1) continue;
    if (count == 0) throw Decline("the result is empty");
    fixed(at.input(0).dim(axis));
    strides.push_back({axis, fixed(first), fixed(count), step});
  }
  return strides;
}

std::vector<Operand> slice_operands(const Operand& x, const std::vector<Stride>& strides) {
  const auto list = [&](auto member) {
    Dims entries;
    for (const Stride& stride : strides) entries.emplace_back(std::invoke(member, stride));
    return x.integers(entries);
  };
  return {x, list(&Stride::first), list(&Stride::end), list(&Stride::axis), list(&Stride::step)};
}

Outcome slice_with_plain_bounds(const Site& at, const Slice& layer) {
  const Operand x = at.input(0);
  const std::vector strides = strides_of(at);
  if (strides.empty()) return x;
  std::vector<Stride> all;
  for (const std::int64_t axis : counting(0, x.value()->shape().is_static() ? x.rank() : 0))
    all.push_back({axis, 0, fixed(x.dim(axis)), 1});
  for (const Stride& stride : all.empty() ? all : strides) nth(all, stride.axis) = stride;
  for (const std::vector<Stride>& listed : {strides, all}) {
    if (!listed.empty() && at.supports(layer, slice_operands(x, listed)))
      return at.replace_by(layer, slice_operands(x, listed));
  }
  return no_match;
}

Outcome slice_each_axis(const Site& at, const Slice& layer) {
  const std::vector strides = strides_of(at);
  if (strides.size() < 2) return no_match;
  Operand x = at.input(0);
  for (const Stride& stride : strides) x = at.add(layer, slice_operands(x, {stride}))[0];
  return x;
}

Outcome slice_by_split(const Site& at, const Slice& /*layer*/) {
  const std::vector strides = strides_of(at);
  if (strides.size() != 1 || strides[0].step != 1) return no_match;
  const auto [axis, first, count, step] = strides[0];
  Ints sizes{first, count, fixed(at.input(0).dim(axis)) - first - count};
  std::erase(sizes, 0);
  const Values inputs{at.layer.input(0), at.r.integers(dims_of(sizes))};
  if (!at.r.supports(Split{axis}, inputs, sizes.size())) return no_match;
  return at.r.add(Split{axis}, inputs, sizes.size()).at(first == 0 ? 0 : 1);
}

Outcome slice_by_gather(const Site& at, const Slice& /*layer*/) {
  const std::vector strides = strides_of(at);
  if (strides.size() != 1) return no_match;
  Ints places = counting(0, fixed(strides[0].count, largest_table));
  for (std::int64_t& place : places) place = strides[0].first + place * strides[0].step;
  return gathered(at, at.input(0), strides[0].axis, places);
}

Outcome split_by_sizes(const Site& at, const Split& layer) {
  Dims sizes;
  for (const Value* part : at.layer.outputs()) {
    if (!part) return no_match;
    sizes.push_back(Operand{at.r, part}.dim(layer.axis));
  }
  if (at.input(1)) return no_match;
  return at.replace_by(Split{layer.axis}, {at.input(0), at.input(0).integers(sizes)});
}

/// Each part is padded to the whole, and they are added.
Outcome concat_by_pads(const Site& at, const Concat& layer) {
  const DataType dtype = at.output().dtype();
  if (std::ssize(at.layer.inputs()) > most_pieces || !is_number(dtype) || dtype == DataType::boolean)
    return no_match;
  const std::int64_t axis = at.output().axis(layer.axis);
  Operand sum;
  Dim before = 0;
  for (const Operand& part : at.inputs()) {
    Dims pads(static_cast<std::size_t>(2 * part.rank()), 0);
    nth(pads, axis) = before;
    before = before + part.dim(axis);
    nth(pads, axis + part.rank()) = at.output().dim(axis) - before;
    const bool is_constant = part.value()->role() == Role::constant;
    const Operand amounts = part.integers(pads);
    sum = (is_constant ? part.through(Pad{}, {amounts}) : if_supported(at, Pad{}, {part, amounts}))
              .plus_any(sum);
  }
  return sum;
}

/// What a `Pad` adds to an axis, once it has cropped it.
struct Border {
  std::int64_t axis;
  std::int64_t before;
  std::int64_t after;
};

/// The data after any cropping, and what is then left to add.
std::pair<Operand, std::vector<Border>> cropped(const Site& at) {
  Operand x = at.input(0);
  const auto pads = known_numbers(at.input(1));
  if (!pads || at.input(3)) throw Decline("its pads are not known for each axis");
  std::vector<Border> borders;
  for (const std::int64_t axis : counting(0, x.rank())) {
    const std::int64_t before = nth(*pads, axis);
    const std::int64_t after = nth(*pads, axis + x.rank());
    const std::int64_t front = std::max<std::int64_t>(-before, 0);
    const std::int64_t back = std::max<std::int64_t>(-after, 0);
    if (front + back > 0 && !surely_at_least(x.dim(axis), front + back))
      throw Decline("it may crop more than there is");
    x = x.slice(axis, front, back == 0 ? open_end : -back);
    if (before > 0 || after > 0) borders.push_back({axis, before + front, after + back});
  }
  return {x, borders};
}

Outcome pad_after_cropping(const Site& at, const Pad& layer) {
  const auto [x, borders] = cropped(at);
  if (x.value() == at.layer.input(0)) return no_match;
  Dims pads(static_cast<std::size_t>(2 * x.rank()), 0);
  for (const auto& [axis, before, after] : borders) {
    nth(pads, axis) = before;
    nth(pads, axis + x.rank()) = after;
  }
  return borders.empty() ? x : x.through(layer, {x.integers(pads), at.input(2)});
}

Outcome pad_by_concat(const Site& at, const Pad& layer) {
  if (layer.mode != PadMode::constant) return no_match;
  auto [x, borders] = cropped(at);
  const Operand value = at.input(2) ? at.input(2).cast(x.dtype()) : x.number(0);
  for (const auto& [axis, before, after] : borders) {
    std::vector parts{x};
    if (before > 0) parts.insert(parts.begin(), filled(at, value, dims_with(x, axis, before)));
    if (after > 0) parts.push_back(filled(at, value, dims_with(x, axis, after)));
    x = concatenated(parts, axis);
  }
  return x;
}

/// An engine may take a `Pad` for the padding of the window after it, whatever it pads with.
Outcome pooling_after_concat(const Site& at, const Pooling& layer) {
  const Layer* pad = made_by<Pad>(at.layer.input(0));
  const Outcome joined = pad ? pad_by_concat({at.r, *pad}, *pad->as<Pad>()) : no_match;
  return joined.values.empty() ? no_match : at.replace_by(layer, {Operand{at.r, joined.values.front()}});
}

/// The place inside an axis that one outside it copies.
std::int64_t source_of(std::int64_t place, std::int64_t size, PadMode mode) {
  if (mode == PadMode::edge || size == 1) return std::clamp<std::int64_t>(place, 0, size - 1);
  const std::int64_t period = mode == PadMode::wrap ? size : 2 * (size - 1);
  const std::int64_t phase = (place % period + period) % period;
  return phase < size ? phase : period - phase;
}

Outcome pad_by_gather(const Site& at, const Pad& layer) {
  if (layer.mode == PadMode::constant) return no_match;
  auto [x, borders] = cropped(at);
  for (const auto& [axis, before, after] : borders) {
    const std::int64_t size = fixed(x.dim(axis));
    if (size == 0) return no_match;
    const auto border = [&, data = x, along = axis](std::int64_t first, std::int64_t count) {
      Ints places = counting(first, first + fixed(count, largest_table));
      for (std::int64_t& place : places) place = source_of(place, size, layer.mode);
      return gathered(at, data, along, places);
    };
    std::vector parts{x};
    if (before > 0) parts.insert(parts.begin(), border(-before, before));
    if (after > 0) parts.push_back(border(size, after));
    x = concatenated(parts, axis);
  }
  return x;
}

/// The data of an `Expand` with the rank of the result, and how often it is repeated along each axis.
std::pair<Operand, Dims> repeats_of(const Site& at) {
  Dims dims = at.input(0).dims();
  dims.insert(dims.begin(), static_cast<std::size_t>(at.output().rank()) - dims.size(), 1);
  Dims repeats = at.output().dims();
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    if (dims[axis] != 1 && dims[axis] != repeats[axis])
      throw Decline("a size of {} may be broadcast", dims[axis]);
    if (dims[axis] != 1) repeats[axis] = 1;
  }
  return {reshaped_weights(at, at.input(0), dims), repeats};
}

Outcome expand_plainly(const Site& at, const Expand& layer) {
  const auto [x, repeats] = repeats_of(at);
  if (product(repeats) == 1) return x;
  return if_supported(at, layer, {x, x.integers(at.output().dims())});
}

Outcome expand_by_ones(const Site& at, const Expand& /*layer*/) {
  const auto [x, repeats] = repeats_of(at);
  fixed(product(repeats), largest_table);
  const Binary times{x.dtype() == DataType::boolean ? BinaryOp::logical_and : BinaryOp::mul};
  return if_supported(at, times, {x, filled(at, x.number(1), repeats)});
}

Outcome expand_by_tile(const Site& at, const Expand& /*layer*/) {
  const auto [x, repeats] = repeats_of(at);
  return x.through(Tile{}, {x.integers(repeats)});
}

/// `repeat(x, axis, times)` for each axis that a `Tile` repeats.
Outcome tiled(const Site& at, auto repeat) {
  const auto repeats = known_numbers(at.input(1));
  if (!repeats || at.input(2)) return no_match;
  Operand x = at.input(0);
  for (std::int64_t axis = 0; const std::int64_t times : *repeats) {
    if (times < 1) return no_match;
    if (times > 1) x = repeat(x, axis, times);
    ++axis;
  }
  return x;
}

Outcome tile_by_expand(const Site& at, const Tile& /*layer*/) {
  return tiled(at, [&](const Operand& x, std::int64_t axis, std::int64_t times) {
    const Operand rows = x.reshape({count_between(x, 0, axis), 1, count_between(x, axis, x.rank())});
    return if_supported(at, Expand{}, {rows, x.integers(dims_with(rows, 1, times))})
        .reshape(dims_with(x, axis, x.dim(axis) * times));
  });
}

Outcome tile_by_concat(const Site& at, const Tile& /*layer*/) {
  return tiled(at, [](const Operand& x, std::int64_t axis, std::int64_t times) {
    return concatenated(std::vector(static_cast<std::size_t>(fixed(times, most_pieces)), x), axis);
  });
}

Outcome tile_by_gather(const Site& at, const Tile& /*layer*/) {
  return tiled(at, [&](const Operand& x, std::int64_t axis, std::int64_t times) {
    Ints places = counting(0, fixed(x.dim(axis) * times, largest_table));
    for (std::int64_t& place : places) place %= fixed(x.dim(axis));
    return gathered(at, x, axis, places);
  });
}

/// The channels of an image in the other of the two orders: `rows` of them become the columns.
Operand with_channels_swapped(const Operand& x, const Dim& rows) {
  return x.reshape({x.dim(0), rows, floor_div(x.dim(1), rows), x.dim(2) * x.dim(3)})
      .transpose({0, 2, 1, 3})
      .reshape(x.dims());
}

Outcome depth_to_space_in_other_order(const Site& at, const DepthToSpace& layer) {
  const auto& [block, order, layout] = layer;
  const Operand x = at.input(0);
  if (layout == Layout::channels_last) return no_match;
  const bool is_dcr = order == BlockOrder::dcr;
  return if_supported(at, DepthToSpace{block, is_dcr ? BlockOrder::crd : BlockOrder::dcr},
                      {with_channels_swapped(x, is_dcr ? Dim{block * block} : at.output().dim(1))});
}

}  // namespace

std::span<const Rule> slicing_alternatives() {
  static constexpr std::array all{rule<slice_with_plain_bounds>(),
                                  rule<slice_each_axis>(),
                                  rule<slice_by_split>(),
                                  rule<slice_by_gather>(),
                                  rule<split_by_sizes>(),
                                  rule<concat_by_pads>(),
                                  rule<pad_after_cropping>(),
                                  rule<pad_by_concat>(),
                                  rule<pooling_after_concat>(),
                                  rule<pad_by_gather>(),
                                  rule<expand_plainly>(),
                                  rule<expand_by_ones>(),
                                  rule<expand_by_tile>(),
                                  rule<tile_by_expand>(),
                                  rule<tile_by_concat>(),
                                  rule<tile_by_gather>(),
                                  rule<depth_to_space_in_other_order>()};
  return all;
}

}  // namespace strata::decomposition
