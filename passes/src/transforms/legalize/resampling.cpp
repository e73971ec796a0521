// Resizing and pooling.

#include "strata/layers/resampling.hpp"

#include <algorithm>

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::spelling {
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

/// `axes` came with opset 18.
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
  return at.restate(
      plain, {x, spread(at, unless_empty(at.input(1)), both_ends, at.constant(Tensor::list(whole))),
              spread(at, unless_empty(at.input(2)), places, at.constant(Tensor::list(Floats(rank, 1)))),
              spread(at, unless_empty(at.input(3)), places, x.through(ShapeOf{}))});
}

/// Leaves out what has no effect. Opsets 11 and 12 want an empty list in place of a missing one.
Outcome resize_plainly(const Site& at, const Resize& layer) {
  Resize plain = layer;
  const Resize defaults;
  if (layer.mode != Interpolation::nearest)
    plain.nearest = at.opset < 11 ? NearestMode::simple : defaults.nearest;
  if (layer.mode != Interpolation::cubic) plain.cubic_coefficient = defaults.cubic_coefficient;
  const bool crops = layer.coordinates == CoordinateMode::tf_crop_and_resize;
  if (!crops) plain.extrapolation_value = defaults.extrapolation_value;
  const auto listed = [&](std::size_t slot, bool counts) {
    const Operand given = at.input(slot);
    if (at.opset == 11 || at.opset == 12) return given ? given : at.constant(Tensor::list(Floats{}));
    return counts ? unless_empty(given) : Operand{};
  };
  return at.restate(plain, {at.input(0), listed(1, crops), listed(2, true), unless_empty(at.input(3))});
}

/// Before opset 11 there were only scales.
Outcome resize_by_scales(const Site& at, const Resize& layer) {
  if (at.opset >= 11 || !at.input(3)) return no_match;
  const Operand x = at.input(0);
  Floats scales;
  for (const std::int64_t axis : counting(0, x.rank())) {
    const Dim& size = at.output().dim(axis);
    const auto factor = size == x.dim(axis) ? 1 : floor_div(size, x.dim(axis)).constant();
    if (!factor || x.dim(axis) * *factor != size)
      return at.r.decline("its sizes are no whole multiples of the input's");
    scales.push_back(static_cast<float>(*factor));
  }
  return at.restate(layer, {x, {}, at.constant(Tensor::list(scales))});
}

/// The old rule rounds down on an axis that grows, and up on one that shrinks.
Outcome resize_nearest(const Site& at, const Resize& layer) {
  if (layer.mode != Interpolation::nearest || layer.coordinates != CoordinateMode::asymmetric || !at.input(2))
    return no_match;
  const auto scales = constant_floats(at.input(2));
  const bool grows = scales && std::ranges::all_of(*scales, [](float scale) { return scale >= 1; });
  const bool shrinks = scales && std::ranges::all_of(*scales, [](float scale) { return scale <= 1; });
  const auto rounding = [&](NearestMode nearest) {
    Resize changed = layer;
    changed.nearest = nearest;
    return changed;
  };
  if (at.opset < 11) {
    const bool is_simple =
        (grows && layer.nearest == NearestMode::floor) || (shrinks && layer.nearest == NearestMode::ceil);
    return is_simple ? at.restate(rounding(NearestMode::simple)) : no_match;
  }
  if (layer.nearest != NearestMode::simple) return no_match;
  if (grows || shrinks) return at.restate(rounding(grows ? NearestMode::floor : NearestMode::ceil));
  const auto limited = [&](BinaryOp op) { return at.input(2).apply(op, at.input(2).number(1)); };
  return at.input(0)
      .through(rounding(NearestMode::ceil), {{}, limited(BinaryOp::min)})
      .through(rounding(NearestMode::floor), {{}, limited(BinaryOp::max)});
}

Outcome spell_pooling(const Site& at, const Pooling& layer) {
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
  const auto spelled = window.ceil_mode ? explicit_window(at.layer) : std::nullopt;
  const auto pads = spelled ? Shape{spelled->pads}.constants() : std::nullopt;
  if (pads && (!plain.count_padding ||
               std::ranges::all_of(spelled->overhang, [](const Dim& extra) { return extra == 0; }))) {
    window.pads = *pads;
    window.auto_pad = AutoPad::notset;
    window.ceil_mode = false;
  }
  return at.restate(plain);
}

}  // namespace

std::span<const Spelling> resampling_spellings() {
  static constexpr std::array all{spelling<resize_all_axes>(), spelling<resize_nearest>(),
                                  spelling<resize_plainly>(), spelling<resize_by_scales>(),
                                  spelling<spell_pooling>()};
  return all;
}

}  // namespace strata::spelling
