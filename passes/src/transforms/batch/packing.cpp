#include "transforms/batch/packing.hpp"

#include <algorithm>

#include "strata/layers/reshaping.hpp"
#include "strata/passes/views.hpp"

namespace strata::batch {
namespace {

/// In row-major order, the batch lies between this many entries of a sample and `count_after`.
Dim count_before(std::span<const Dim> sample, const Place& place) {
  return product(sample.first(place.axis)) * place.outer;
}
Dim count_after(std::span<const Dim> sample, const Place& place) {
  return place.inner * product(sample.subspan(place.axis + 1));
}

/// The places in another shape at which no element has to move.
std::vector<Place> places_in(std::span<const Dim> sample, const Dim& before, const Dim& after) {
  std::vector<Place> places;
  for (std::size_t axis = 0; axis < sample.size(); ++axis) {
    const Dim& size = sample[axis];
    const Dim outer = floor_div(before, product(sample.first(axis)));
    const Dim inner = floor_div(after, product(sample.subspan(axis + 1)));
    // Both shapes have equally many elements, so one side is enough to tell.
    for (const Place& place : {Place{axis, 1, size}, Place{axis, size, 1}, Place{axis, outer, inner}}) {
      const bool fits = count_before(sample, place) == before || count_after(sample, place) == after;
      if (!fits || place.outer * place.inner != size) continue;
      places.push_back(place);
      break;
    }
  }
  return places;
}

void check_sizes(const Dims& sizes) {
  if (!std::ranges::all_of(sizes, &Dim::follows_from_inputs))
    throw Obstacle{"a size there depends on data, and may differ from sample to sample"};
}

Dims with_parts(Dims dims, std::size_t axis, const Dims& parts) {
  dims.insert(dims.erase(dims.begin() + static_cast<std::ptrdiff_t>(axis)), parts.begin(), parts.end());
  return dims;
}

}  // namespace

Dims dims_of(Dims sample, const Place& place, const Dim& batch) {
  sample[place.axis] = sample[place.axis] * batch;
  return sample;
}

Packed Packer::reshape(const Packed& packed, const Dims& sample) {
  if (sample.empty()) throw Obstacle{"its result is a scalar, which has no axis for the batch"};
  const std::vector<Place> places =
      places_in(sample, count_before(packed.sample, packed.place), count_after(packed.sample, packed.place));
  // With the batch outermost, axis 0 is always a place.
  if (places.empty()) return reshape(move(packed, {0, 1, packed.sample.front()}), sample);
  const Place best = *std::ranges::max_element(places, {}, [](const Place& place) {
    return place.is_alone() ? 2 : place.outer == 1 ? 1 : 0;
  });
  return {reshaped(packed.value, dims_of(sample, best, batch_)), sample, best,
          packed.is_firm && std::ranges::count_if(places, &Place::is_alone) == 1};
}

Packed Packer::move(const Packed& packed, const Place& place) {
  if (packed.place == place) return packed;
  const Value* value = packed.value;
  const Dim from = count_before(packed.sample, packed.place);
  const Dim to = count_before(packed.sample, place);
  const auto swap_first_two = [&](const Dims& dims) {
    value = r_.add(Transpose{{1, 0, 2}}, {reshaped(value, dims)});
  };
  if (from != to && from != 1) swap_first_two({from, batch_, count_after(packed.sample, packed.place)});
  if (from != to && to != 1) swap_first_two({batch_, to, count_after(packed.sample, place)});
  return {reshaped(value, dims_of(packed.sample, place, batch_)), packed.sample, place};
}

Packed Packer::stretch(const Packed& packed, const Place& place) {
  return expanded(packed.value, packed.sample, {1, batch_, 1}, place);
}

Packed Packer::repeat(const Value* shared, const Dims& dims, const Place& place) {
  return expanded(shared, dims, {place.outer, 1, place.inner}, place);
}

Packed Packer::expanded(const Value* value, Dims dims, const Dims& parts, const Place& place) {
  Dims target(dims.size(), 1);
  if (place.is_alone()) {
    target[place.axis] = batch_;
    return {r_.add(Expand{}, {value, list(target)}), dims, place};
  }
  target = with_parts(target, place.axis, {place.outer, batch_, place.inner});
  value = r_.add(Expand{}, {reshaped(value, with_parts(dims, place.axis, parts)), list(target)});
  dims[place.axis] = place.outer * place.inner;
  return {reshaped(value, dims_of(dims, place, batch_)), dims, place};
}

const Value* Packer::reshaped(const Value* value, const Dims& dims) {
  check_sizes(dims);
  // An empty batch has no samples to agree with.
  return ViewPlan{r_, value->shape(), dims, {batch_}}.add(value);
}

const Value* Packer::list(const Dims& elements) {
  check_sizes(elements);
  return r_.integers(elements);
}

}  // namespace strata::batch
