#include "transforms/batch/lanes.hpp"

#include <algorithm>
#include <numeric>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::batch {
namespace {

using Lanes = std::vector<Lane>;
using Slots = std::vector<std::size_t>;

template <class... Kinds>
bool is_one_of(const Layer& layer) {
  return (... || (layer.as<Kinds>() != nullptr));
}

std::int64_t rank_of(const Value* value) { return value ? std::ssize(value->shape().dims()) : 0; }

Slots all_slots(const Layer& layer) {
  Slots slots(layer.inputs().size());
  std::iota(slots.begin(), slots.end(), 0);
  return slots;
}

/// The axis `from` of these inputs, which is `to` in every output.
Lane lane_through(const Layer& layer, const Slots& slots, std::int64_t from, std::int64_t to) {
  Lane lane{.inputs = {}, .outputs = Slots(layer.outputs().size(), static_cast<std::size_t>(to))};
  lane.inputs.resize(layer.inputs().size());
  for (const std::size_t slot : slots) {
    if (layer.input(slot)) lane.inputs[slot] = from;
  }
  return lane;
}

/// Each axis of the first input that passes the test, and keeps its number.
Lanes axes_where(const Layer& layer, const Slots& slots, const std::function<bool(std::int64_t)>& is_lane) {
  Lanes lanes;
  for (std::int64_t axis = 0; axis < rank_of(layer.input(0)); ++axis) {
    if (is_lane(axis)) lanes.push_back(lane_through(layer, slots, axis, axis));
  }
  return lanes;
}

Lanes first_axis(const Layer& layer, const Slots& slots) {
  return axes_where(layer, slots, [](std::int64_t axis) { return axis == 0; });
}

Lanes all_but_last(const Layer& layer, std::int64_t count) {
  return axes_where(layer, {0}, [&](std::int64_t axis) { return axis < rank_of(layer.input(0)) - count; });
}

/// The axes of the output but its last few, against which these inputs are broadcast.
Lanes broadcast_axes(const Layer& layer, const Slots& slots, std::int64_t but_last = 0) {
  Lanes lanes;
  const std::int64_t rank = rank_of(layer.output());
  for (std::int64_t axis = 0; axis < rank - but_last; ++axis) {
    Lane& lane = lanes.emplace_back(lane_through(layer, {}, axis, axis));
    lane.broadcasts = true;
    for (const std::size_t slot : slots) {
      if (layer.input(slot)) lane.inputs[slot] = axis - rank + rank_of(layer.input(slot));
    }
  }
  return lanes;
}

/// The axes that the layer does not work along. Those that it does may be dropped or inserted.
Lanes other_axes(const Layer& layer, const Slots& slots) {
  const auto axes = normalized_axes(layer);
  if (!axes) return {};
  const std::int64_t before = rank_of(layer.input(0));
  const std::int64_t after = rank_of(layer.output());
  Lanes lanes;
  for (std::int64_t axis = 0, place = 0; axis < std::max(before, after); ++axis) {
    if (std::ranges::count(*axes, axis) > 0) continue;
    lanes.push_back(lane_through(layer, slots, before < after ? place : axis, after < before ? place : axis));
    ++place;
  }
  return lanes;
}

Lanes axes_before_own(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  return axes_where(layer, {0}, [&](std::int64_t axis) { return axes && axis < axes->front(); });
}

Lanes permuted_axes(const Layer& layer) {
  Lanes lanes;
  for (const std::int64_t from : normalized_axes(layer).value_or(Ints{}))
    lanes.push_back(lane_through(layer, {0}, from, std::ssize(lanes)));
  return lanes;
}

Lanes unpadded_axes(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  const auto pads = known_integers(layer.input(1));
  if (!axes || !pads) return {};
  return axes_where(layer, {0}, [&](std::int64_t axis) {
    const auto entry = static_cast<std::size_t>(std::ranges::find(*axes, axis) - axes->begin());
    return entry == axes->size() || ((*pads)[entry] == 0 && (*pads)[entry + axes->size()] == 0);
  });
}

/// For a layer that changes an axis only together with its size.
Lanes axes_of_kept_size(const Layer& layer) {
  return axes_where(layer, {0}, [&](std::int64_t axis) {
    const auto index = static_cast<std::size_t>(axis);
    return layer.input(0)->shape()[index] == layer.output()->shape()[index];
  });
}

/// A scale of 1.5 keeps a batch of 1, but not a larger one.
Lanes resized_batch(const Layer& layer, const Resize& resize) {
  const auto axes = normalized_axes(layer);
  if (!axes || rank_of(layer.input(0)) < 3) return {};
  const auto entry = static_cast<std::size_t>(std::ranges::find(*axes, 0) - axes->begin());
  if (entry == axes->size()) return first_axis(layer, {0});
  if (resize.aspect != AspectPolicy::stretch || resize.coordinates == CoordinateMode::tf_crop_and_resize ||
      resize.coordinates == CoordinateMode::tf_half_pixel_for_nn)
    return {};
  if (layer.input(3) && layer.input(3)->shape().count() != 0) return first_axis(layer, {0});
  const Contents scales = layer.input(2)->contents();
  return scales.elements() && (*scales.elements())[entry] == Element{1.0} ? first_axis(layer, {0}) : Lanes{};
}

Lanes gathered_axes(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  if (!axes) return {};
  const std::int64_t along = axes->front();
  const std::int64_t inserted = rank_of(layer.input(1));
  Lanes lanes;
  for (std::int64_t axis = 0; axis < rank_of(layer.output()); ++axis) {
    const bool is_of_indices = axis >= along && axis < along + inserted;
    lanes.push_back(is_of_indices
                        ? lane_through(layer, {1}, axis - along, axis)
                        : lane_through(layer, {0}, axis < along ? axis : axis - inserted + 1, axis));
  }
  return lanes;
}

/// The batch axes, the rows of a and the columns of b. The addend is broadcast.
Lanes product_axes(const Layer& layer, bool transpose_a, bool transpose_b) {
  const std::int64_t a = rank_of(layer.input(0));
  const std::int64_t b = rank_of(layer.input(1));
  if (a < 2 || b < 2) return b == 1 && !transpose_a && !layer.input(2) ? all_but_last(layer, 1) : Lanes{};
  Lanes lanes = broadcast_axes(layer, {0, 1, 2});
  Lane& rows = lanes[lanes.size() - 2];
  rows.inputs[0] = transpose_a ? a - 1 : a - 2;
  rows.inputs[1].reset();
  lanes.back().inputs[0].reset();
  lanes.back().inputs[1] = transpose_b ? b - 2 : b - 1;
  return lanes;
}

/// A label for each of `rank` axes. Those of an ellipsis are counted from its end, as -1, -2 and so on.
Ints einsum_labels(std::string_view term, std::int64_t rank) {
  Ints labels;
  const std::int64_t letters = std::ranges::count_if(term, [](char c) { return c != '.' && c != ' '; });
  std::int64_t unnamed = rank - letters;
  for (const char c : term) {
    for (; c == '.' && unnamed > 0; --unnamed) labels.push_back(-unnamed);
    if (c != '.' && c != ' ') labels.push_back(c);
  }
  return labels;
}

Lanes einsum_axes(const Layer& layer, std::string_view equation) {
  const std::size_t arrow = equation.find("->");
  if (arrow == std::string_view::npos) return {};
  std::vector<Ints> operands;
  for (std::size_t start = 0; const Value* input : layer.inputs()) {
    const std::size_t end = std::min(equation.find(',', start), arrow);
    operands.push_back(einsum_labels(equation.substr(start, end - start), rank_of(input)));
    start = end + 1;
  }
  Lanes lanes;
  for (std::int64_t axis = 0;
       const std::int64_t label : einsum_labels(equation.substr(arrow + 2), rank_of(layer.output()))) {
    Lane lane = lane_through(layer, {}, 0, axis++);
    for (std::size_t slot = 0; slot < operands.size(); ++slot) {
      if (const auto found = std::ranges::find(operands[slot], label); found != operands[slot].end())
        lane.inputs[slot] = found - operands[slot].begin();
    }
    const auto takes_diagonal = [&](const Ints& labels) { return std::ranges::count(labels, label) > 1; };
    if (std::ranges::none_of(operands, takes_diagonal)) lanes.push_back(std::move(lane));
  }
  return lanes;
}

Lanes recurrent_batch(const Layer& layer, const Recurrent& recurrent) {
  const std::int64_t axis = recurrent.batch_first ? 0 : 1;
  Lane lane = lane_through(layer, {0, 5, 6}, axis, axis);
  if (layer.input(4)) lane.inputs[4] = 0;
  if (!recurrent.batch_first) lane.outputs[0] = 2;
  return {lane};
}

/// `slots`, and a mask if that has a batch axis of its own.
Lanes attention_batch(const Layer& layer, Slots slots, std::size_t mask) {
  if (rank_of(layer.input(mask)) == 4) slots.push_back(mask);
  return first_axis(layer, slots);
}

Lanes quantization_axes(const Layer& layer, bool has_blocks) {
  if (has_blocks) return {};
  return layer.input(1)->shape().count() == 1 ? all_but_last(layer, 0) : other_axes(layer, {0});
}

Lanes moving_lanes(const Layer& layer) {
  if (layer.as<Transpose>()) return permuted_axes(layer);
  if (is_one_of<Concat, Stack, GatherElements, ScatterElements>(layer))
    return other_axes(layer, all_slots(layer));
  if (is_one_of<Split, Slice, ExpandDims, OneHot>(layer)) return other_axes(layer, {0});
  // Without axes, it would also remove a batch of 1.
  if (layer.as<Squeeze>() && layer.input(1) && layer.input(1)->shape().count() != 0)
    return other_axes(layer, {0});
  if (layer.as<Expand>()) return broadcast_axes(layer, {0});
  if (layer.as<Tile>()) return axes_of_kept_size(layer);
  if (layer.as<Pad>()) return unpadded_axes(layer);
  if (is_one_of<Gather, BlockQuantizedGather>(layer)) {
    Lanes lanes = gathered_axes(layer);
    if (!layer.as<Gather>()) std::erase_if(lanes, [](const Lane& lane) { return !lane.inputs[1]; });
    return lanes;
  }
  if (layer.as<Triangle>()) return all_but_last(layer, 2);
  if (is_one_of<Identity, Dropout>(layer)) return all_but_last(layer, 0);
  return {};
}

Lanes image_lanes(const Layer& layer) {
  if (layer.as<Convolution>()) return first_axis(layer, {0, 3});
  if (is_one_of<DeformableConvolution>(layer)) return first_axis(layer, {0, 2, 4});
  if (layer.as<GridSample>()) return first_axis(layer, {0, 1});
  if (const auto* resize = layer.as<Resize>()) return resized_batch(layer, *resize);
  if (const auto* norm = layer.as<BatchNorm>()) return norm->training ? Lanes{} : first_axis(layer, {0});
  if (layer.as<GroupNorm>()) return first_axis(layer, {0, 3});
  // The indices of a pooling count through the whole batch.
  const bool is_by_image = (operation_of<Pooling>(layer) && !layer.output(1)) ||
                           is_one_of<Quantized<Convolution>, TransposedConvolution, LocalResponseNorm,
                                     DepthToSpace, SpaceToDepth, Col2Im, Stft>(layer);
  return is_by_image ? first_axis(layer, {0}) : Lanes{};
}

Lanes arithmetic_lanes(const Layer& layer) {
  if (const auto* product = layer.as<MatMul>();
      product && !product->transpose_batch_a && !product->transpose_batch_b)
    return product_axes(layer, product->transpose_a, product->transpose_b);
  if (const auto* gemm = layer.as<Gemm>()) return product_axes(layer, gemm->transpose_a, gemm->transpose_b);
  if (const auto* einsum = layer.as<Einsum>()) return einsum_axes(layer, einsum->equation);
  if (layer.as<BlockQuantizedMatMul>()) return all_but_last(layer, 1);
  if (layer.as<BiasActivation>()) return broadcast_axes(layer, {0, 2}, 1);
  if (const auto* softmax = layer.as<Softmax>())
    return softmax->over == SoftmaxOver::one_axis ? other_axes(layer, {0}) : axes_before_own(layer);
  if (layer.as<LayerNorm>()) {
    const auto axes = normalized_axes(layer);
    return axes ? broadcast_axes(layer, {0, 1, 2}, rank_of(layer.input(0)) - axes->front()) : Lanes{};
  }
  if (is_one_of<Reduce, ArgReduce, Cumulative, LpNorm, MeanVarianceNorm, TopK>(layer))
    return other_axes(layer, {0});
  if (const auto* quantize = layer.as<Quantize>())
    return quantization_axes(layer, quantize->block_size.has_value());
  if (const auto* dequantize = layer.as<Dequantize>())
    return quantization_axes(layer, dequantize->block_size.has_value());
  if (is_one_of<LinearModel, SupportVectorMachine, TreeTables, TreeEnsemble, Scaler, RowNormalizer, Imputer>(
          layer))
    return rank_of(layer.input(0)) == 2 ? first_axis(layer, {0}) : Lanes{};
  return {};
}

Lanes sequence_lanes(const Layer& layer) {
  if (const auto* recurrent = layer.as<Recurrent>()) return recurrent_batch(layer, *recurrent);
  if (layer.as<Attention>()) return attention_batch(layer, {0, 1, 2, 4, 5, 6}, 3);
  if (layer.as<MultiHeadAttention>() && !layer.input(4) && !layer.input(9))
    return attention_batch(layer, {0, 1, 2, 6, 7}, 5);
  if (const auto* rotary = layer.as<RotaryEmbedding>(); rotary && !rotary->packed_batches) {
    if (!layer.input(3)) return first_axis(layer, {0, 1, 2});
    return first_axis(layer, rank_of(layer.input(3)) == 2 ? Slots{0, 3} : Slots{0});
  }
  if (layer.as<SkipLayerNorm>() && rank_of(layer.input(1)) == rank_of(layer.input(0)))
    return first_axis(layer, {0, 1});
  if (layer.as<EmbedLayerNorm>()) return first_axis(layer, {0, 1, 7, 8});
  return {};
}

}  // namespace

std::vector<Lane> lanes_of(const Layer& layer) {
  // The bounds of a Clip must stay scalars.
  if (layer.as<Clip>()) return all_but_last(layer, 0);
  if (layer.descriptor().traits().use == DataUse::elementwise) return broadcast_axes(layer, all_slots(layer));
  for (const auto family : {moving_lanes, image_lanes, arithmetic_lanes, sequence_lanes}) {
    if (Lanes lanes = family(layer); !lanes.empty()) return lanes;
  }
  return {};
}

}  // namespace strata::batch
