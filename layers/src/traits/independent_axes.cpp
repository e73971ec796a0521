#include "strata/layers/independent_axes.hpp"

#include <algorithm>
#include <numeric>

#include "strata/layers/einsum.hpp"
#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"

namespace strata {
namespace independence {
namespace {

using Axes = std::vector<IndependentAxis>;
using Names = std::initializer_list<std::string_view>;
using Slots = std::vector<std::size_t>;

template <class... Kinds>
bool is_one_of(const Layer& layer) {
  return (... || (layer.as<Kinds>() != nullptr));
}

std::int64_t rank_of(const Value* value) { return value ? std::ssize(value->shape().dims()) : 0; }

/// The first input, and those with any of these names.
Slots data_and(const Layer& layer, Names names) {
  const LayerTraits traits = layer.descriptor().traits();
  const SlotNames inputs = traits.operands.listed().empty() ? traits.inputs : traits.operands;
  Slots slots{0};
  for (const std::string_view name : names) {
    // A quantized layer has scales in the slots of the operands that it lacks.
    if (const auto slot = inputs.find(name); slot && layer.input(name)) slots.push_back(*slot);
  }
  return slots;
}

Slots all_slots(const Layer& layer) {
  Slots slots(layer.inputs().size());
  std::iota(slots.begin(), slots.end(), 0);
  return slots;
}

/// The axis `from` of these inputs, which is `to` in every output.
IndependentAxis axis_through(const Layer& layer, const Slots& slots, std::int64_t from, std::int64_t to) {
  IndependentAxis each{.inputs = {}, .outputs = Slots(layer.outputs().size(), static_cast<std::size_t>(to))};
  each.inputs.resize(layer.inputs().size());
  for (const std::size_t slot : slots) {
    if (layer.input(slot)) each.inputs[slot] = from;
  }
  return each;
}

/// Each axis of the first input that passes the test, and keeps its number.
Axes axes_where(const Layer& layer, const Slots& slots,
                const std::function<bool(std::int64_t)>& is_independent) {
  Axes found;
  for (std::int64_t axis = 0; axis < rank_of(layer.input(0)); ++axis) {
    if (is_independent(axis)) found.push_back(axis_through(layer, slots, axis, axis));
  }
  return found;
}

Axes first_axis(const Layer& layer, Names others = {}) {
  return axes_where(layer, data_and(layer, others), [](std::int64_t axis) { return axis == 0; });
}

Axes all_but_last(const Layer& layer, std::int64_t count) {
  return axes_where(layer, {0}, [&](std::int64_t axis) { return axis < rank_of(layer.input(0)) - count; });
}

/// The axes of the output but its last few, against which these inputs are broadcast.
Axes broadcast_axes(const Layer& layer, const Slots& slots, std::int64_t but_last = 0) {
  Axes found;
  const std::int64_t rank = rank_of(layer.output());
  for (std::int64_t axis = 0; axis < rank - but_last; ++axis) {
    IndependentAxis& each = found.emplace_back(axis_through(layer, {}, axis, axis));
    each.broadcasts = true;
    for (const std::size_t slot : slots) {
      if (layer.input(slot)) each.inputs[slot] = axis - rank + rank_of(layer.input(slot));
    }
  }
  return found;
}

/// The axes that the layer does not work along. Those that it does may be dropped or inserted.
Axes other_axes(const Layer& layer, const Slots& slots) {
  const auto axes = normalized_axes(layer);
  if (!axes) return {};
  const std::int64_t before = rank_of(layer.input(0));
  const std::int64_t after = rank_of(layer.output());
  Axes found;
  for (std::int64_t axis = 0, place = 0; axis < std::max(before, after); ++axis) {
    if (std::ranges::count(*axes, axis) > 0) continue;
    found.push_back(axis_through(layer, slots, before < after ? place : axis, after < before ? place : axis));
    ++place;
  }
  return found;
}

Axes axes_before_own(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  return axes_where(layer, {0}, [&](std::int64_t axis) { return axes && axis < axes->front(); });
}

Axes permuted_axes(const Layer& layer) {
  Axes found;
  for (const std::int64_t from : normalized_axes(layer).value_or(Ints{}))
    found.push_back(axis_through(layer, {0}, from, std::ssize(found)));
  return found;
}

Axes unpadded_axes(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  const auto pads = known_integers(layer.input(1));
  if (!axes || !pads) return {};
  return axes_where(layer, {0}, [&](std::int64_t axis) {
    const auto entry = static_cast<std::size_t>(std::ranges::find(*axes, axis) - axes->begin());
    return entry == axes->size() || ((*pads)[entry] == 0 && (*pads)[entry + axes->size()] == 0);
  });
}

/// For a layer that changes an axis only together with its size.
Axes axes_of_kept_size(const Layer& layer) {
  return axes_where(layer, {0}, [&](std::int64_t axis) {
    const auto index = static_cast<std::size_t>(axis);
    return layer.input(0)->shape()[index] == layer.output()->shape()[index];
  });
}

/// A scale of 1.5 keeps a batch of 1, but not a larger one.
Axes resized_batch(const Layer& layer, const Resize& resize) {
  const auto axes = normalized_axes(layer);
  if (!axes || rank_of(layer.input(0)) < 3) return {};
  const auto entry = static_cast<std::size_t>(std::ranges::find(*axes, 0) - axes->begin());
  if (entry == axes->size()) return first_axis(layer);
  if (resize.aspect != AspectPolicy::stretch || resize.coordinates == CoordinateMode::tf_crop_and_resize ||
      resize.coordinates == CoordinateMode::tf_half_pixel_for_nn)
    return {};
  if (layer.input("sizes") && layer.input("sizes")->shape().count() != 0) return first_axis(layer);
  const Contents scales = layer.input("scales")->contents();
  return scales.elements() && (*scales.elements())[entry] == Element{1.0} ? first_axis(layer) : Axes{};
}

Axes gathered_axes(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  if (!axes) return {};
  const std::int64_t along = axes->front();
  const std::int64_t inserted = rank_of(layer.input(1));
  Axes found;
  for (std::int64_t axis = 0; axis < rank_of(layer.output()); ++axis) {
    const bool is_of_indices = axis >= along && axis < along + inserted;
    found.push_back(is_of_indices
                        ? axis_through(layer, {1}, axis - along, axis)
                        : axis_through(layer, {0}, axis < along ? axis : axis - inserted + 1, axis));
  }
  return found;
}

/// The batch axes, the rows of a and the columns of b. The addend is broadcast.
Axes product_axes(const Layer& layer, bool transpose_a, bool transpose_b) {
  const std::int64_t a = rank_of(layer.input(0));
  const std::int64_t b = rank_of(layer.input(1));
  if (a < 2 || b < 2) return b == 1 && !transpose_a && !layer.input(2) ? all_but_last(layer, 1) : Axes{};
  Axes found = broadcast_axes(layer, {0, 1, 2});
  IndependentAxis& rows = found[found.size() - 2];
  rows.inputs[0] = transpose_a ? a - 1 : a - 2;
  rows.inputs[1].reset();
  found.back().inputs[0].reset();
  found.back().inputs[1] = transpose_b ? b - 2 : b - 1;
  return found;
}

Axes einsum_axes(const Layer& layer) {
  const auto all = einsum_labels(layer);
  if (!all) return {};
  const std::vector<Ints>& operands = all->operands;
  Axes found;
  for (std::int64_t axis = 0; const std::int64_t label : all->output) {
    IndependentAxis each = axis_through(layer, {}, 0, axis++);
    for (std::size_t slot = 0; slot < operands.size(); ++slot) {
      if (const auto place = std::ranges::find(operands[slot], label); place != operands[slot].end())
        each.inputs[slot] = place - operands[slot].begin();
    }
    const auto takes_diagonal = [&](const Ints& labels) { return std::ranges::count(labels, label) > 1; };
    if (std::ranges::none_of(operands, takes_diagonal)) found.push_back(std::move(each));
  }
  return found;
}

Axes recurrent_batch(const Layer& layer, const Recurrent& recurrent) {
  const std::int64_t axis = recurrent.batch_first ? 0 : 1;
  IndependentAxis each = axis_through(layer, data_and(layer, {"state", "cell state"}), axis, axis);
  if (layer.input("lengths")) each.inputs[data_and(layer, {"lengths"}).back()] = 0;
  if (!recurrent.batch_first) each.outputs[0] = 2;
  return {each};
}

/// A mask counts only if it has a batch axis of its own.
Axes attention_batch(const Layer& layer, std::string_view mask) {
  return first_axis(layer, {"key", "value", "past key", "past value", "valid lengths",
                            rank_of(layer.input(mask)) == 4 ? mask : ""});
}

/// For a kind whose traits say that only the axes it works along are special.
Axes axes_beside_own(const Layer& layer) {
  if (layer.as<Pad>()) return unpadded_axes(layer);
  if (layer.descriptor().traits().quantized_operands) {
    if (rank_of(layer.input("scale")) > 1) return {};  // Its scales are for blocks.
    return layer.input("scale")->shape().count() == 1 ? all_but_last(layer, 0) : other_axes(layer, {0});
  }
  Slots slots = all_slots(layer);
  const auto rank = rank_of(layer.input(0));
  std::erase_if(
      slots, [&](std::size_t slot) { return slot > 0 && (rank < 2 || rank_of(layer.input(slot)) != rank); });
  return other_axes(layer, slots);
}

Axes moving_axes(const Layer& layer) {
  if (layer.as<Transpose>()) return permuted_axes(layer);
  if (is_one_of<Stack, GatherElements, ScatterElements>(layer)) return other_axes(layer, all_slots(layer));
  // Without axes, a squeeze would also remove a batch of 1.
  const bool names_axes =
      layer.as<Squeeze>() && layer.input("axes") && layer.input("axes")->shape().count() != 0;
  if (names_axes || is_one_of<ExpandDims, OneHot>(layer)) return other_axes(layer, {0});
  if (layer.as<Expand>()) return broadcast_axes(layer, {0});
  if (layer.as<Tile>()) return axes_of_kept_size(layer);
  if (is_one_of<Gather, BlockQuantizedGather>(layer)) {
    Axes found = gathered_axes(layer);
    if (!layer.as<Gather>())
      std::erase_if(found, [](const IndependentAxis& each) { return !each.inputs[1]; });
    return found;
  }
  if (layer.as<Triangle>()) return all_but_last(layer, 2);
  return is_one_of<Identity, Dropout>(layer) ? all_but_last(layer, 0) : Axes{};
}

Axes image_axes(const Layer& layer) {
  if (const auto* resize = layer.as<Resize>()) return resized_batch(layer, *resize);
  if (const auto* norm = layer.as<BatchNorm>()) return norm->training ? Axes{} : first_axis(layer);
  // The indices of a pooling count through the whole batch.
  const bool slides = operation_of<Convolution>(layer) ||
                      (operation_of<Pooling>(layer) && !layer.output(1)) ||
                      operation_of<TransposedConvolution>(layer) || layer.as<DeformableConvolution>();
  const bool is_by_image =
      slides ||
      is_one_of<GroupNorm, GridSample, LocalResponseNorm, DepthToSpace, SpaceToDepth, Col2Im, Stft>(layer);
  return is_by_image ? first_axis(layer, {"residual", "offsets", "mask", "grid"}) : Axes{};
}

Axes arithmetic_axes(const Layer& layer) {
  if (const auto* product = layer.as<MatMul>();
      product && !product->transpose_batch_a && !product->transpose_batch_b)
    return product_axes(layer, product->transpose_a, product->transpose_b);
  if (const auto* gemm = layer.as<Gemm>()) return product_axes(layer, gemm->transpose_a, gemm->transpose_b);
  if (layer.as<Einsum>()) return einsum_axes(layer);
  if (layer.as<BlockQuantizedMatMul>()) return all_but_last(layer, 1);
  if (layer.as<BiasActivation>()) return broadcast_axes(layer, data_and(layer, {"residual"}), 1);
  if (layer.as<Softmax>()) return axes_before_own(layer);
  if (layer.as<LayerNorm>()) {
    const auto axes = normalized_axes(layer);
    return axes ? broadcast_axes(layer, all_slots(layer), rank_of(layer.input(0)) - axes->front()) : Axes{};
  }
  if (layer.as<MeanVarianceNorm>()) return other_axes(layer, {0});
  const bool is_by_row =
      is_one_of<LinearModel, SupportVectorMachine, TreeTables, TreeEnsemble, Scaler, RowNormalizer, Imputer>(
          layer);
  return is_by_row && rank_of(layer.input(0)) == 2 ? first_axis(layer) : Axes{};
}

Axes sequence_axes(const Layer& layer) {
  if (const auto* recurrent = layer.as<Recurrent>()) return recurrent_batch(layer, *recurrent);
  if (layer.as<Attention>()) return attention_batch(layer, "mask");
  if (layer.as<MultiHeadAttention>() && !layer.input("key mask") && !layer.input("beam indices"))
    return attention_batch(layer, "attention bias");
  if (const auto* rotary = layer.as<RotaryEmbedding>(); rotary && !rotary->packed_batches) {
    if (!layer.input("positions")) return first_axis(layer, {"cosines", "sines"});
    return first_axis(layer, {rank_of(layer.input("positions")) == 2 ? "positions" : ""});
  }
  if (layer.as<SkipLayerNorm>() && rank_of(layer.input("residual")) == rank_of(layer.input(0)))
    return first_axis(layer, {"residual"});
  return layer.as<EmbedLayerNorm>() ? first_axis(layer, {"segments", "mask", "positions"}) : Axes{};
}

}  // namespace
}  // namespace independence

std::vector<IndependentAxis> independent_axes(const Layer& layer) {
  using namespace independence;
  const DataUse use = layer.descriptor().traits().use;
  // The bounds of a Clip must stay scalars.
  if (layer.as<Clip>()) return all_but_last(layer, 0);
  if (use == DataUse::elementwise) return broadcast_axes(layer, all_slots(layer));
  if (use == DataUse::along_axes) return axes_beside_own(layer);
  for (const auto family : {moving_axes, image_axes, arithmetic_axes, sequence_axes}) {
    if (Axes found = family(layer); !found.empty()) return found;
  }
  return {};
}

}  // namespace strata
