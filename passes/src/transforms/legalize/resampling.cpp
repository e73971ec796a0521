// Resizing and pooling.

#include "strata/layers/resampling.hpp"

#include <algorithm>

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

Operand unless_empty(const Operand& list) {
  return list && list.value()->shape().count() == 0 ? Operand{} : list;
}

std::optional<Floats> constant_floats(const Operand& list) {
  const Value* value = list.value();
  if (!value || value->role() != Role::constant || value->dtype() != DataType::float32) return std::nullopt;
  const TensorView<float> all = value->tensor()->view<float>();
  return Floats{all.begin(), all.end()};
}

/// `defaults`, with the entries of `given` at these places.
Operand spread(const Site& at, const Operand& given, const Ints& places, const Operand& defaults) {
  if (!given) return given;
  const auto entries = constant_floats(given);
  if (auto all = entries ? constant_floats(defaults) : std::nullopt) {
    for (std::size_t i = 0; i < places.size(); ++i)
      all->at(static_cast<std::size_t>(places[i])) = entries->at(i);
    return at.constant(Tensor::list(*all));
  }
  const Ints others =
      counting(std::ssize(places), std::ssize(places) + defaults.dim(0).constant().value_or(0));
  Dims picks{others.begin(), others.end()};
  for (std::int64_t i = 0; const std::int64_t place : places) picks.at(static_cast<std::size_t>(place)) = i++;
  return given.through(Concat{}, {defaults.cast(given.dtype())}).through(Gather{}, {given.integers(picks)});
}

/// Older operators have no `axes`.
Outcome resize_all_axes(const Site& at, const Resize& layer) {
  if (layer.axes.empty() || layer.aspect != AspectPolicy::stretch) return no_match;
  const Operand x = at.input(0);
  const auto rank = static_cast<std::size_t>(x.rank());
  Ints places = layer.axes;
  for (std::int64_t& place : places) place = x.axis(place);
  Ints both_ends = places;
  for (const std::int64_t place : places) both_ends.push_back(place + x.rank());
  Floats whole(rank, 0);
  whole.resize(2 * rank, 1);
  Resize plain = layer;
  plain.axes.clear();
  return at.replace_by(
      plain, {x, spread(at, unless_empty(at.input(1)), both_ends, at.constant(Tensor::list(whole))),
              spread(at, unless_empty(at.input(2)), places, at.constant(Tensor::list(Floats(rank, 1)))),
              spread(at, unless_empty(at.input(3)), places, x.through(ShapeOf{}))});
}

/// Leaves out what has no effect.
Outcome resize_plainly(const Site& at, const Resize& layer) {
  Resize plain = layer;
  const Resize defaults;
  if (layer.mode != Interpolation::nearest) plain.nearest = defaults.nearest;
  if (layer.mode != Interpolation::cubic) plain.cubic_coefficient = defaults.cubic_coefficient;
  const bool crops = layer.coordinates == CoordinateMode::tf_crop_and_resize;
  if (!crops) plain.extrapolation_value = defaults.extrapolation_value;
  return at.replace_by(plain, {at.input(0), crops ? unless_empty(at.input(1)) : Operand{},
                               unless_empty(at.input(2)), unless_empty(at.input(3))});
}

Resize with_rounding(Resize layer, NearestMode nearest) {
  layer.nearest = nearest;
  return layer;
}

/// Whether its scales are constant, and all are on this side of 1.
bool all_scales(const Operand& scales, auto is_on_side) {
  const auto numbers = constant_floats(scales);
  return numbers && std::ranges::all_of(*numbers, [&](float scale) { return is_on_side(scale, 1.0F); });
}

/// The oldest rule rounds down on an axis that grows, and up on one that shrinks.
Outcome resize_with_one_rounding(const Site& at, const Resize& layer) {
  const Operand scales = at.input(2);
  if (layer.nearest != NearestMode::simple || !scales) return no_match;
  if (all_scales(scales, std::greater_equal{}))
    return at.replace_by(with_rounding(layer, NearestMode::floor));
  if (all_scales(scales, std::less_equal{})) return at.replace_by(with_rounding(layer, NearestMode::ceil));
  return at.input(0)
      .through(with_rounding(layer, NearestMode::ceil), {{}, scales.apply(BinaryOp::min, scales.number(1))})
      .through(with_rounding(layer, NearestMode::floor), {{}, scales.apply(BinaryOp::max, scales.number(1))});
}

/// TensorFlow's coordinates are half a pixel greater than `half_pixel`'s, which the rounding can make up for.
Outcome resize_by_half_pixels(const Site& at, const Resize& layer) {
  using enum NearestMode;
  if (layer.coordinates != CoordinateMode::tf_half_pixel_for_nn || layer.mode != Interpolation::nearest ||
      (layer.nearest != floor && layer.nearest != round_prefer_floor))
    return no_match;
  Resize shifted = with_rounding(layer, layer.nearest == floor ? round_prefer_ceil : ceil);
  shifted.coordinates = CoordinateMode::half_pixel;
  return at.replace_by(shifted);
}

/// Some operators want an empty list in place of a missing one.
Outcome resize_with_empty_lists(const Site& at, const Resize& layer) {
  const auto listed = [&](std::size_t slot) {
    return at.input(slot) ? at.input(slot) : at.constant(Tensor::list(Floats{}));
  };
  return at.offer(layer, {at.input(0), listed(1), listed(2), at.input(3)});
}

/// The oldest operators have only scales, and one way to round.
Outcome resize_simply(const Site& at, const Resize& layer) {
  if (layer.coordinates != CoordinateMode::asymmetric || !layer.axes.empty()) return no_match;
  const Operand x = at.input(0);
  Operand scales = at.input(2);
  if (at.input(3)) {
    Floats factors;
    for (const std::int64_t axis : counting(0, x.rank())) {
      const Dim& size = at.output().dim(axis);
      const auto factor = size == x.dim(axis) ? 1 : floor_div(size, x.dim(axis)).constant();
      if (!factor || x.dim(axis) * *factor != size)
        return at.r.decline("its sizes are no whole multiples of the input's");
      factors.push_back(static_cast<float>(*factor));
    }
    scales = at.constant(Tensor::list(factors));
  }
  const bool rounds_alike =
      layer.mode != Interpolation::nearest ||
      (layer.nearest == NearestMode::floor && all_scales(scales, std::greater_equal{})) ||
      (layer.nearest == NearestMode::ceil && all_scales(scales, std::less_equal{}));
  return rounds_alike ? at.offer(with_rounding(layer, NearestMode::simple), {x, {}, scales}) : no_match;
}

Outcome decompose_pooling(const Site& at, const Pooling& layer) {
  const Operand x = at.input(0);
  if (is_integer(x.dtype()) && bit_width(x.dtype()) == 8 && layer.op == PoolOp::max) {
    std::vector<Operand> results = at.add(layer, {x.cast(DataType::float32)});
    results[0] = results[0].cast(x.dtype());
    return values_of(results);
  }
  Pooling plain = layer;
  Window& window = plain.window;
  if (std::ranges::all_of(window.dilations, [](std::int64_t gap) { return gap == 1; }))
    window.dilations.clear();
  if (layer.op != PoolOp::average) plain.count_padding = false;
  const auto explicit_form = window.ceil_mode ? explicit_window(at.layer) : std::nullopt;
  const auto pads = explicit_form ? Shape{explicit_form->pads}.constants() : std::nullopt;
  if (pads && (!plain.count_padding ||
               std::ranges::all_of(explicit_form->overhang, [](const Dim& extra) { return extra == 0; }))) {
    window.pads = *pads;
    window.auto_pad = AutoPad::notset;
    window.ceil_mode = false;
  }
  return at.replace_by(plain);
}

}  // namespace

std::span<const Rule> resampling_rules() {
  static constexpr std::array all{rule<resize_all_axes>(),          rule<resize_plainly>(),
                                  rule<resize_with_one_rounding>(), rule<resize_with_empty_lists>(),
                                  rule<resize_by_half_pixels>(),    rule<resize_simply>(),
                                  rule<decompose_pooling>()};
  return all;
}

}  // namespace strata::decomposition
