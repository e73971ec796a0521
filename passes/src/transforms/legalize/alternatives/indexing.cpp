// Gathering and scattering, by a `Gather` of rows, and that by slices.

#include "strata/layers/indexing.hpp"

#include <algorithm>

#include "strata/layers/slicing.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

std::int64_t from_the_front(std::int64_t index, std::int64_t size) {
  if (index < -size || index >= size) throw Decline("the index {} is out of range", index);
  return index < 0 ? index + size : index;
}

Operand from_the_front(const Operand& indices, const Dim& size) {
  const auto extent = indices.value()->contents().extent();
  if (extent && surely_at_least(extent->least, 0)) return indices;
  return indices + (indices < 0).cast(indices.dtype()) * indices.integer(size).cast(indices.dtype());
}

/// The constant indices of a `Gather`.
Ints places_of(const Site& at, const Gather& layer) {
  auto places = constant_integers(at.input(1));
  if (!places) throw Decline("its indices are not constant");
  for (std::int64_t& place : *places) {
    if (place < 0 || at.input(0).dim(layer.axis).is_constant())
      place = from_the_front(place, fixed(at.input(0).dim(layer.axis)));
  }
  return *places;
}

Outcome gather_from_the_front(const Site& at, const Gather& layer) {
  const Operand indices = at.input(1);
  return at.offer(
      layer, {at.input(0), at.constant(tensor_of(indices.dtype(), indices.dims(), places_of(at, layer)))});
}

/// An index that counts from the end is the same as its remainder.
Outcome gather_of_remainders(const Site& at, const Gather& layer) {
  const Operand indices = at.input(1);
  if (constant_integers(indices) || !at.input(0).dim(layer.axis).is_constant()) return no_match;
  const Operand size = indices.number(static_cast<double>(fixed(at.input(0).dim(layer.axis))));
  return at.offer(layer, {at.input(0), if_supported(at, Binary{BinaryOp::mod}, {indices, size})});
}

/// Each run of places that rise, or fall, by one is a slice.
Outcome gather_by_slices(const Site& at, const Gather& layer) {
  const Operand x = at.input(0);
  const std::int64_t axis = x.axis(layer.axis);
  const Ints places = places_of(at, layer);
  if (!places.empty() && !surely_at_least(x.dim(axis), std::ranges::max(places) + 1)) return no_match;
  const auto runs_with = [&](bool may_fall) {
    std::vector<std::pair<std::int64_t, std::int64_t>> runs;
    for (const std::int64_t place : places) {
      const auto [first, last] = runs.empty() ? std::pair{place, place} : runs.back();
      const bool goes_on =
          (place == last + 1 && first <= last) || (may_fall && place == last - 1 && first >= last);
      goes_on ? runs.back().second = place : runs.emplace_back(place, place).second;
    }
    return runs;
  };
  const bool reverses = at.supports(
      Slice{}, {x, x.integers({-1}), x.integers({-open_end}), x.integers({axis}), x.integers({-1})});
  const auto runs = runs_with(reverses);
  if (std::ssize(runs) > most_pieces) return no_match;
  std::vector<Operand> parts;
  for (const auto& [first, last] : runs) {
    const bool rises = first <= last;
    const std::int64_t end = rises ? last + 1 : last == 0 ? -open_end : last - 1;
    parts.push_back(if_supported(at, Slice{},
                                 {x, x.integers({first}), x.integers({end}), x.integers({axis}),
                                  rises ? Operand{} : x.integers({-1})}));
  }
  return concatenated(parts, axis).reshape(at.output().dims());
}

/// The indices become a list and, if that is not enough, the data a matrix with a row for each of them.
Outcome gather_by_a_list(const Site& at, const Gather& layer) {
  const Operand x = at.input(0);
  const std::int64_t axis = x.axis(layer.axis);
  const Dim count = product(at.input(1).dims());
  const Operand list = constant_integers(at.input(1)) ? at.constant(Tensor::list(places_of(at, layer)))
                                                      : at.input(1).reshape({count});
  const Dims result = at.output().dims();
  if (at.supports(Gather{axis}, {x, list})) return x.through(Gather{axis}, {list}).reshape(result);
  const Dim outer = count_between(x, 0, axis);
  const Dim inner = count_between(x, axis + 1, x.rank());
  const Operand blocks = reshaped_weights(at, x, {outer, x.dim(axis), inner});
  if (at.supports(Gather{1}, {blocks, list})) return blocks.through(Gather{1}, {list}).reshape(result);
  const Operand rows = reshaped_weights(at, outer == 1 ? blocks : transposed_weights(at, blocks, {1, 0, 2}),
                                        {x.dim(axis), outer * inner});
  const Operand picked = if_supported(at, Gather{}, {rows, list});
  return (outer == 1 ? picked : picked.reshape({count, outer, inner}).transpose({1, 0, 2})).reshape(result);
}

/// The data as a matrix whose rows are its slices after `axes` axes, or as a list if those are elements.
Operand rows_after(const Site& at, const Operand& x, std::int64_t axes) {
  Dims dims{count_between(x, 0, axes)};
  if (axes < x.rank()) dims.push_back(count_between(x, axes, x.rank()));
  return reshaped_weights(at, x, dims);
}

/// A list of places, as a constant part and a computed one, which may be absent.
struct Places {
  Ints constant;
  Operand computed{};

  /// Adds the stride times each index along an axis of this size.
  void add(const Operand& indices, const Dim& size, const Dim& stride) {
    const Operand natural = from_the_front(indices.cast(DataType::int64), size);
    computed = (stride == 1 ? natural : natural * natural.integer(stride)).plus_any(computed);
  }
  [[nodiscard]] Operand list(const Site& at) const {
    if (computed && std::ranges::all_of(constant, [](std::int64_t place) { return place == 0; }))
      return computed;
    return at.constant(Tensor::list(constant)).plus_any(computed);
  }
};

/// The row of `rows_after` that each tuple of indices names.
Places places_of_tuples(const Site& at, std::int64_t batch_dims) {
  const Operand x = at.input(0);
  const Operand indices = at.input(1);
  const std::int64_t width = fixed(indices.dim(-1));
  const std::int64_t end = batch_dims + width;
  const Dim count = count_between(indices, 0, indices.rank() - 1);
  const auto known = constant_integers(indices);
  if (count_between(x, 0, batch_dims) != count_between(indices, 0, batch_dims))
    throw Decline("its batches differ");
  Places places;
  if (known || width == 0 || count_between(x, 0, batch_dims) != 1) {
    const std::int64_t per_batch = fixed(count_between(indices, batch_dims, indices.rank() - 1));
    const std::int64_t batch_stride = fixed(count_between(x, batch_dims, end));
    for (const std::int64_t tuple : counting(0, fixed(count, largest_table)))
      places.constant.push_back(tuple / per_batch * batch_stride);
  }
  for (const std::int64_t column : counting(0, width)) {
    const Dim& size = x.dim(batch_dims + column);
    const Dim stride = count_between(x, batch_dims + column + 1, end);
    if (!known)
      places.add(indices.reshape({count, width}).slice(1, column, column + 1).reshape({count}), size, stride);
    for (const std::int64_t tuple : counting(0, known ? fixed(count) : 0))
      nth(places.constant, tuple) +=
          from_the_front(nth(*known, tuple * width + column), fixed(size)) * fixed(stride);
  }
  return places;
}

/// The place in the flat data that each index along the axis names.
Places places_of_elements(const Site& at, std::int64_t along) {
  const Operand x = at.input(0);
  const Operand indices = at.input(1);
  const std::int64_t count = fixed(product(indices.dims()), largest_table);
  const auto known = constant_integers(indices);
  Places places{Ints(static_cast<std::size_t>(count))};
  for (const std::int64_t axis : counting(0, x.rank())) {
    const std::int64_t stride = fixed(count_between(x, axis + 1, x.rank()));
    const bool is_indexed = axis == x.axis(along);
    if (is_indexed && !known) {
      places.add(indices.reshape({count}), x.dim(axis), stride);
      continue;
    }
    const std::int64_t repeats = fixed(count_between(indices, axis + 1, x.rank()));
    const std::int64_t length = fixed(indices.dim(axis));
    const std::int64_t size = fixed(x.dim(axis));
    for (const std::int64_t i : counting(0, count))
      nth(places.constant, i) +=
          stride * from_the_front(is_indexed ? nth(*known, i) : i / repeats % length, size);
  }
  return places;
}

Outcome gather_nd_by_gather(const Site& at, const GatherNd& layer) {
  return rows_after(at, at.input(0), layer.batch_dims + fixed(at.input(1).dim(-1)))
      .through(Gather{}, {places_of_tuples(at, layer.batch_dims).list(at)})
      .reshape(at.output().dims());
}

Outcome gather_elements_by_gather(const Site& at, const GatherElements& layer) {
  return rows_after(at, at.input(0), at.input(0).rank())
      .through(Gather{}, {places_of_elements(at, layer.axis).list(at)})
      .reshape(at.output().dims());
}

/// Each row is picked from the data or from the updates, which follow it.
Outcome scattered(const Site& at, const Operand& rows, const Ints& places) {
  const std::int64_t count = fixed(rows.dim(0), largest_table);
  Ints picks = counting(0, count);
  for (std::int64_t update = count; const std::int64_t place : places) nth(picks, place) = update++;
  const Operand updates = reshaped_weights(at, at.input(2), dims_with(rows, 0, std::ssize(places)));
  return gathered(at, concatenated({rows, updates}, 0), 0, picks).reshape(at.output().dims());
}

Outcome scatter_nd_by_gather(const Site& at, const ScatterNd& layer) {
  if (layer.reduction != ScatterReduction::none || !constant_integers(at.input(1))) return no_match;
  return scattered(at, rows_after(at, at.input(0), fixed(at.input(1).dim(-1))),
                   places_of_tuples(at, 0).constant);
}

Outcome scatter_elements_by_gather(const Site& at, const ScatterElements& layer) {
  if (layer.reduction != ScatterReduction::none || !constant_integers(at.input(1))) return no_match;
  return scattered(at, rows_after(at, at.input(0), at.input(0).rank()),
                   places_of_elements(at, layer.axis).constant);
}

Outcome reverse_sequence_by_gather(const Site& at, const ReverseSequence& layer) {
  const auto& [batch_axis, time_axis] = layer;
  const Operand x = at.input(0);
  const auto lengths = constant_integers(at.input(1));
  if (!lengths) return no_match;
  const std::int64_t width = fixed(x.dim(1));
  const std::int64_t steps = fixed(x.dim(time_axis));
  Ints picks = counting(0, fixed(count_between(x, 0, 2), largest_table));
  for (std::int64_t& pick : picks) {
    const std::int64_t time = time_axis == 0 ? pick / width : pick % width;
    const std::int64_t length = fixed(nth(*lengths, batch_axis == 0 ? pick / width : pick % width), steps);
    if (time < length) pick += (length - 1 - 2 * time) * (time_axis == 0 ? width : 1);
  }
  return gathered(at, rows_after(at, x, 2), 0, picks).reshape(x.dims());
}

Outcome one_hot_by_comparing(const Site& at, const OneHot& layer) {
  const std::int64_t axis = at.output().axis(layer.axis);
  const Dim& depth = at.output().dim(axis);
  const Operand indices = from_the_front(at.input(0).cast(DataType::int64), depth).expand_dims({axis});
  const Operand classes = at.constant(Tensor::list(counting(0, fixed(depth, largest_table))));
  const Operand values = at.input(2);
  return indices.apply(BinaryOp::equal, classes.with_ones_after(indices.rank() - axis - 1))
      .choose(values.slice(0, 1, 2), values.slice(0, 0, 1));
}

}  // namespace

std::span<const Rule> indexing_alternatives() {
  static constexpr std::array all{rule<gather_from_the_front>(),      rule<gather_of_remainders>(),
                                  rule<gather_by_a_list>(),           rule<gather_by_slices>(),
                                  rule<gather_nd_by_gather>(),        rule<gather_elements_by_gather>(),
                                  rule<scatter_nd_by_gather>(),       rule<scatter_elements_by_gather>(),
                                  rule<reverse_sequence_by_gather>(), rule<one_hot_by_comparing>()};
  return all;
}

}  // namespace strata::decomposition
