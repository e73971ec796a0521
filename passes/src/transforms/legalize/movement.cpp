// Layers that only move data.

#include <algorithm>
#include <utility>

#include "strata/layers/blocks.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

Dims as_dims(const Ints& numbers) { return {numbers.begin(), numbers.end()}; }

Outcome decompose_reshape(const Site& at, const Reshape& layer) {
  if (!layer.allow_zero) return no_match;
  const Operand x = at.input(0);
  const auto target = known_integers(at.layer.input(1));
  const Contents entries = at.layer.input(1)->contents();
  if (entries.elements() &&
      std::ranges::any_of(*entries.elements(), [](const Element& entry) { return as_dim(entry) == 0; }))
    return at.input(1).through(Fill{}, {x.number(0)});
  // An empty tensor has no elements to move, and a -1 in its shape stands for 0.
  if (x.value()->shape().count() == 0) return at.input(1).apply(UnaryOp::relu).through(Fill{}, {x.number(0)});
  if (!at.supports(Reshape{}, {x, x.integers({-1})})) return no_match;
  bool is_same = target.has_value();
  for (std::size_t axis = 0; target && axis < target->size(); ++axis) {
    const Dim& entry = (*target)[axis];
    const bool is_copy = axis < x.value()->shape().rank() && x.value()->shape()[axis] == entry;
    is_same = is_same && (is_copy || entry == -1 || surely_at_least(entry, 1));
  }
  if (!is_same)
    at.r.assume("no Reshape with allowzero is given a size of 0, which this opset cannot express");
  return at.replace_by(Reshape{});
}

Outcome decompose_shape(const Site& at, const ShapeOf& layer) {
  const auto& [start, end] = layer;
  if (start == 0 && !end) return no_match;
  return at.input(0).through(ShapeOf{}).slice(0, start, end.value_or(open_end));
}

Outcome decompose_stack(const Site& at, const Stack& layer) {
  std::vector<Operand> parts = at.inputs();
  for (Operand& part : parts) part = part.expand_dims({layer.axis});
  return at.replace_by(Concat{layer.axis}, parts);
}

Outcome decompose_split(const Site& at, const Split& layer) {
  const Operand x = at.input(0);
  const std::size_t count = at.layer.outputs().size();
  if (const Operand sizes = at.input(1)) {
    std::vector<Operand> parts;
    Operand start = x.integers({0});
    for (const std::int64_t part : counting(0, std::ssize(at.layer.outputs()))) {
      const Operand end = start + sizes.slice(0, part, part + 1);
      parts.push_back(x.through(Slice{}, {std::exchange(start, end), end, x.integers({layer.axis})}));
    }
    return values_of(parts);
  }
  if (!layer.uneven) return at.offer(Split{layer.axis, true});
  const Dim& whole = x.dim(layer.axis);
  Dims sizes(count, ceil_div(whole, static_cast<std::int64_t>(count)));
  sizes.back() = whole - sizes.front() * static_cast<std::int64_t>(count - 1);
  return at.replace_by(Split{layer.axis},
                       {x, surely_equal(sizes.front(), sizes.back()) ? Operand{} : x.integers(sizes)});
}

Outcome decompose_slice(const Site& at, const Slice& layer) {
  std::vector<Operand> inputs = at.inputs();
  const auto steps = known_numbers(at.input(4));
  if (steps && std::ranges::all_of(*steps, [](std::int64_t step) { return step == 1; })) inputs.pop_back();
  return at.replace_by(layer, inputs);
}

/// The starts and ends for all axes, given those for some.
Operand pads_for_all_axes(const Operand& x, const Operand& pads, const Ints& axes) {
  const std::int64_t count = std::ssize(axes);
  Ints picks(static_cast<std::size_t>(2 * x.rank()), 2 * count);
  for (std::int64_t i = 0; const std::int64_t axis : axes) {
    picks[static_cast<std::size_t>(x.axis(axis))] = i;
    picks[static_cast<std::size_t>(x.axis(axis) + x.rank())] = count + i++;
  }
  auto known = known_numbers(pads);
  if (!known)
    return pads.through(Concat{}, {x.integers({0})}).through(Gather{}, {x.integers(as_dims(picks))});
  known->push_back(0);
  for (std::int64_t& pick : picks) pick = known->at(static_cast<std::size_t>(pick));
  return x.integers(as_dims(picks));
}

Outcome wrapped(const Site& at) {
  Operand x = at.input(0);
  const auto pads = known_numbers(at.input(1));
  if (!pads) return no_match;
  for (const std::int64_t axis : counting(0, x.rank())) {
    const std::int64_t before = pads->at(static_cast<std::size_t>(axis));
    const std::int64_t after = pads->at(static_cast<std::size_t>(axis + x.rank()));
    if (before == 0 && after == 0) continue;
    if (std::min(before, after) < 0 || !surely_at_least(x.dim(axis), std::max(before, after)))
      return no_match;
    x = x.slice(axis, before == 0 ? open_end : -before, open_end)
            .through(Concat{axis}, {x, x.slice(axis, 0, after)});
  }
  return x;
}

Outcome decompose_pad(const Site& at, const Pad& layer) {
  const Operand x = at.input(0);
  if (at.input(3)) return pad_all_axes(at);
  if (layer.mode == PadMode::wrap) return wrapped(at);
  // A value that was an attribute is a float, whatever the data is.
  return at.replace_by(
      layer, {x, at.input(1), layer.mode == PadMode::constant ? at.input(2).cast(x.dtype()) : Operand{}});
}

Outcome decompose_center_crop_pad(const Site& at, const CenterCropPad& layer) {
  const Operand x = at.input(0);
  const Operand axes = x.integers(as_dims(layer.axes.empty() ? counting(0, x.rank()) : layer.axes));
  const Operand sizes = x.through(ShapeOf{}).through(Gather{}, {axes});
  const Operand growth = at.input(1).cast(DataType::int64) - sizes;
  const Operand before = growth / 2;
  return x.through(Pad{}, {before.through(Concat{}, {growth - before}), {}, axes});
}

Outcome decompose_triangle(const Site& at, const Triangle& layer) {
  const Operand x = at.input(0);
  const Operand diagonals = x.positions(-1) - x.positions(-2).expand_dims({1});
  const Operand edge = at.input(1) ? at.input(1).reshape({}) : diagonals.number(0);
  const Operand is_outside = layer.upper ? diagonals < edge : diagonals > edge;
  if (x.dtype() == DataType::boolean)
    return x.apply(BinaryOp::logical_and, is_outside.apply(UnaryOp::logical_not));
  return is_outside.choose(x.number(0), x);
}

Outcome decompose_fill(const Site& at, const Fill& /*layer*/) {
  return at.input(1).reshape({}).through(Expand{}, {at.input(0)});
}

Outcome decompose_range(const Site& at, const Range& layer) {
  const DataType dtype = at.output().dtype();
  if (!at.input(2)) return at.replace_by(layer, {at.input(0), at.input(1), at.input(0).number(1)});
  if (!is_floating(dtype) || bit_width(dtype) != 16) return at.replace_by(Range{});
  const auto widened = [&](std::size_t slot) { return at.input(slot).cast(layer.compute_dtype); };
  return layer.compute_dtype == dtype ? no_match
                                      : widened(0).through(Range{}, {widened(1), widened(2)}).cast(dtype);
}

Outcome range_as_constant(const Site& at, const Range& /*layer*/) {
  constexpr std::int64_t longest_constant = 1 << 16;
  const auto length = at.output().dim(0).constant();
  const auto start = known_numbers(at.input(0));
  const auto step = known_numbers(at.input(2));
  if (!length || *length > longest_constant || !start || !step) return no_match;
  Ints numbers = counting(0, *length);
  for (std::int64_t& number : numbers) number = start->front() + number * step->front();
  return at.constant(Tensor::list(numbers)).cast(at.output().dtype());
}

Outcome decompose_depth_to_space(const Site& at, const DepthToSpace& layer) {
  const auto& [block, order, layout] = layer;
  const Operand x = at.input(0);
  const Dim depth = floor_div(x.dim(1), block * block);
  const Operand blocks =
      order == BlockOrder::crd
          ? x.reshape({x.dim(0), depth, block, block, x.dim(2), x.dim(3)}).transpose({0, 1, 4, 2, 5, 3})
          : x.reshape({x.dim(0), block, block, depth, x.dim(2), x.dim(3)}).transpose({0, 3, 4, 1, 5, 2});
  return blocks.reshape({x.dim(0), depth, x.dim(2) * block, x.dim(3) * block});
}

Outcome decompose_space_to_depth(const Site& at, const SpaceToDepth& layer) {
  const auto& [block, order, layout] = layer;
  const Operand x = at.input(0);
  const Dim height = floor_div(x.dim(2), block);
  const Dim width = floor_div(x.dim(3), block);
  return x.reshape({x.dim(0), x.dim(1), height, block, width, block})
      .transpose(order == BlockOrder::crd ? Ints{0, 1, 3, 5, 2, 4} : Ints{0, 3, 5, 1, 2, 4})
      .reshape({x.dim(0), x.dim(1) * block * block, height, width});
}

/// ONNX Runtime's own operator takes one int32.
Outcome decompose_expand_dims(const Site& at, const ExpandDims& layer) {
  const Operand axes = at.input(1);
  if (axes.dtype() != DataType::int32) return no_match;
  return at.replace_by(layer,
                       {at.input(0), axes.cast(DataType::int64).reshape({axes.value()->shape().count()})});
}

Outcome decompose_crop(const Site& at, const Crop& layer) {
  const auto& [borders, size] = layer;
  Operand x = at.input(0);
  for (const std::size_t side : {0U, 1U}) {
    const Dim start = borders.at(1 - side);
    const std::int64_t after = borders.at(3 - side);
    const Dim end = !size.empty() ? start + size.at(side) : after == 0 ? open_end : -after;
    x = x.slice(2 + static_cast<std::int64_t>(side), start, end);
  }
  return x;
}

Outcome decompose_space_to_batch(const Site& at, const SpaceToBatchNd& layer) {
  const auto& [block_shape, layout] = layer;
  Operand x = at.input(0);
  const Ints spatial = counting(2, x.rank());
  if (at.input(1)) x = x.through(Pad{}, {pads_for_all_axes(x, at.input(1).cast(DataType::int64), spatial)});
  Dims split{x.dim(0), x.dim(1)};
  Dims result{x.dim(0) * product(as_dims(block_shape)), x.dim(1)};
  Ints block_axes;
  Ints other_axes{0, 1};
  for (const std::int64_t axis : spatial) {
    const std::int64_t block = block_shape[static_cast<std::size_t>(axis - 2)];
    result.push_back(floor_div(x.dim(axis), block));
    other_axes.push_back(std::ssize(split));
    block_axes.push_back(std::ssize(split) + 1);
    split.insert(split.end(), {result.back(), block});
  }
  block_axes.insert(block_axes.end(), other_axes.begin(), other_axes.end());
  return x.reshape(split).transpose(block_axes).reshape(result);
}

Outcome decompose_batch_to_space(const Site& at, const BatchToSpaceNd& layer) {
  const auto& [block_shape, layout] = layer;
  const Operand x = at.input(0);
  const std::int64_t count = std::ssize(block_shape);
  Dims split = as_dims(block_shape);
  Dims result{floor_div(x.dim(0), product(split)), x.dim(1)};
  split.insert(split.end(), result.begin(), result.end());
  Ints order{count, count + 1};
  for (const std::int64_t i : counting(0, count)) {
    split.push_back(x.dim(i + 2));
    result.push_back(x.dim(i + 2) * block_shape[static_cast<std::size_t>(i)]);
    order.insert(order.end(), {count + 2 + i, i});
  }
  const Operand whole = x.reshape(split).transpose(order).reshape(result);
  if (!at.input(1)) return whole;
  const Operand pads = at.input(1).cast(DataType::int64).apply(UnaryOp::neg);
  return whole.through(Pad{}, {pads_for_all_axes(whole, pads, counting(2, whole.rank()))});
}

}  // namespace

Outcome pad_all_axes(const Site& at) {
  const auto axes = known_numbers(at.input(3));
  if (!axes) return at.r.decline("its axes are not constant");
  return at.replace_by(at.layer.descriptor(),
                       {at.input(0), pads_for_all_axes(at.input(0), at.input(1), *axes), at.input(2)});
}

std::span<const Rule> movement_rules() {
  static constexpr std::array all{
      rule<decompose_reshape>(),         rule<decompose_shape>(),         rule<decompose_stack>(),
      rule<decompose_split>(),           rule<decompose_slice>(),         rule<decompose_pad>(),
      rule<decompose_center_crop_pad>(), rule<decompose_triangle>(),      rule<decompose_fill>(),
      rule<decompose_range>(),           rule<range_as_constant>(),       rule<decompose_depth_to_space>(),
      rule<decompose_space_to_depth>(),  rule<decompose_expand_dims>(),   rule<decompose_crop>(),
      rule<decompose_space_to_batch>(),  rule<decompose_batch_to_space>()};
  return all;
}

}  // namespace strata::decomposition
