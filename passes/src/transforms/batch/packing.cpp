#include "transforms/batch/packing.hpp"

#include <algorithm>

#include "strata/layers/reshaping.hpp"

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

Dims with_parts(Dims dims, std::size_t axis, const Dims& parts) {
  dims.insert(dims.erase(dims.begin() + static_cast<std::ptrdiff_t>(axis)), parts.begin(), parts.end());
  return dims;
}

}  // namespace

Dims Packer::dims_of(Dims sample, const Place& place) const {
  sample[place.axis] = sample[place.axis] * batch_;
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
  return {reshaped(packed.value, dims_of(sample, best)), sample, best,
          packed.is_firm && std::ranges::count_if(places, &Place::is_alone) == 1};
}

Packed Packer::move(const Packed& packed, const Place& place) {
  if (packed.place == place) return packed;
  const Value* value = packed.value;
  const Dim from = count_before(packed.sample, packed.place);
  const Dim to = count_before(packed.sample, place);
  const auto swap_first_two = [&](Dims dims) {
    value = graph_.add(Transpose{{1, 0, 2}}, {reshaped(value, std::move(dims))}, new_name());
  };
  if (from != to && from != 1) swap_first_two({from, batch_, count_after(packed.sample, packed.place)});
  if (from != to && to != 1) swap_first_two({batch_, to, count_after(packed.sample, place)});
  return {reshaped(value, dims_of(packed.sample, place)), packed.sample, place};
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
    return {graph_.add(Expand{}, {value, list(target)}, new_name()), dims, place};
  }
  target = with_parts(target, place.axis, {place.outer, batch_, place.inner});
  value =
      graph_.add(Expand{}, {reshaped(value, with_parts(dims, place.axis, parts)), list(target)}, new_name());
  dims[place.axis] = place.outer * place.inner;
  return {reshaped(value, dims_of(dims, place)), dims, place};
}

const Value* Packer::reshaped(const Value* value, Dims dims) {
  const auto is_open = [](const Dim& dim) { return !dim.is_constant(); };
  const bool is_empty = std::ranges::count(dims, Dim{0}) > 0;
  if (!is_empty && std::ranges::count_if(dims, is_open) == 1) *std::ranges::find_if(dims, is_open) = -1;
  return graph_.add(Reshape{.allow_zero = is_empty}, {value, list(dims)}, new_name());
}

const Value* Packer::integers(const Type& type, const Dims& elements, std::string name) {
  if (!std::ranges::all_of(elements, &Dim::follows_from_inputs))
    throw Obstacle{"a size there depends on data, and may differ from sample to sample"};
  if (name.empty()) name = new_name();
  const auto numbers = Shape{elements}.constants();
  return numbers ? graph_.add_constant(name, Tensor::of(type.shape(), *numbers))
                 : graph_.add_formula(name, type, elements);
}

const Value* Packer::list(const Dims& elements) {
  return integers({DataType::int64, {std::ssize(elements)}}, elements);
}

std::string Packer::new_name() {
  std::string name;
  while (name.empty() || original_.find(name)) name = text("batched_{}", names_++);
  return name;
}

}  // namespace strata::batch
