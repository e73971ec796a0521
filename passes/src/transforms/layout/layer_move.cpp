// A layer that has a layout takes the new one. Any other follows its inputs there, if it can work with the
// axes in any order, so that transposes are left only at the borders.

#include "transforms/layout/layer_move.hpp"

#include <algorithm>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/operand.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/layout/axis_order.hpp"
#include "transforms/support/affine.hpp"
#include "transforms/support/arrangement.hpp"

namespace strata::layout {
namespace {

using rewriting::permuted;

/// What stands for the transpose of a value.
Held transposed_by(Rewriter& r, const Value* value, const Ints& permutation, Layout layout) {
  const bool leaves_layout =
      permutation.size() >= 3 && permutation == order_out_of(layout, permutation.size());
  return {leaves_layout ? value : r.transpose(value, permutation), leaves_layout};
}

/// A channel shuffle views the channels as a matrix, transposes that, and ends with this `Reshape`. It does
/// the same to an image that has only just left channels-last. Null for anything else.
const Value* shuffled_channels(Rewriter& r, const Layer& reshape, const Value* data) {
  const Layer* swap = made_by<Transpose>(data);
  const Layer* split = swap ? made_by<Reshape>(swap->input(0)) : nullptr;
  const Layer* back = split ? made_by<Transpose>(split->input(0)) : nullptr;
  const Shape& image = reshape.output()->shape();
  if (!back || image.rank() < 3 || !image.is_static() || back->output()->shape() != image ||
      normalized_axes(*back) != order_out_of(Layout::channels_last, image.rank()))
    return nullptr;
  const Shape& groups = split->output()->shape();
  if (groups.rank() < 4 || groups[0] != image[0] || groups[1] * groups[2] != image[1]) return nullptr;
  Ints order = counting(0, std::ssize(groups.dims()));
  std::swap(order[1], order[2]);
  if (normalized_axes(*swap) != order) return nullptr;
  const Operand moved{r, back->input(0)};
  return moved.reshape({image[0], product(image.dims().subspan(2)), groups[1], groups[2]})
      .transpose({0, 1, 3, 2})
      .reshape(moved.dims())
      .value();
}

class LayerMove {
 public:
  LayerMove(Rewriter& r, const Layer& layer, HeldValues inputs, Layout layout, std::size_t rank)
      : r_(r),
        layer_(layer),
        layout_(layout),
        traits_(layer.descriptor().traits()),
        into_(order_into(layout, rank)),
        back_(order_out_of(layout, rank)),
        descriptor_(layer.descriptor()),
        inputs_(std::move(inputs)) {}

  /// For a layer that has a layout.
  HeldValues lead() && {
    const bool moves_data = *traits_.layout != layout_;
    // Weights that are computed during a run stay as they are.
    const bool moves_weights =
        traits_.weight_layout && *traits_.weight_layout != layout_ && is_stored(inputs_[1].value);
    if (!moves_data && !moves_weights) return {};
    const auto is_read = [](const Value* output) { return output != nullptr; };
    if (std::ranges::any_of(layer_.outputs().subspan(1), is_read))
      throw Decline("it has more than one output");
    const SlotNames names = is_quantized() ? traits_.operands : traits_.inputs;
    Values inputs;
    for (std::size_t slot = 0; slot < inputs_.size(); ++slot) {
      const Value* input = layer_.input(slot);
      const bool is_image = slot == 0 || names.name(slot) == "residual";
      const bool is_weights = names.name(slot) == "weights";
      const bool is_data = moves_data && input && slot < operands() && !is_weights;
      if (is_data && (!input->shape().has_rank() || is_image != has_full_rank(input)))
        throw Decline("the layout of {} is not known", *input);
      inputs.push_back((is_data && is_image) || (is_weights && moves_weights) ? moved(slot)
                                                                              : as_before(slot));
    }
    if (moves_data) descriptor_ = descriptor_.with(traits_.layout, layout_);
    if (moves_weights) descriptor_ = descriptor_.with(descriptor_.traits().weight_layout, layout_);
    return {{r_.add(descriptor_, inputs), moves_data}};
  }

  /// For any other.
  HeldValues follow() && {
    if (!is_worthwhile()) return {};
    const DataUse use = is_quantized() ? traits_.operand_use : traits_.use;
    if (layer_.as<ShapeOf>()) return shape();
    if (layer_.as<SizeOf>()) return {{r_.add(SizeOf{}, {moved(0)})}};
    if (const auto* norm = layer_.as<BatchNorm>()) return batch_norm(*norm);
    const bool has_one_scale =
        (layer_.as<Quantize>() || layer_.as<Dequantize>()) && layer_.input(1)->shape().count() == 1;
    if (has_one_scale && must_leave_as_codes()) return {};
    if (use == DataUse::elementwise || operation_of<Identity>(layer_) || layer_.as<DynamicQuantize>() ||
        has_one_scale)
      return elementwise();
    if (const auto* layer = operation_of<Resize>(layer_)) return resize(*layer);
    if (operation_of<Pad>(layer_) && !operand(3)) return with_lists_reordered({1});
    const auto axes = normalized_axes(layer_);
    if (!axes) return {};
    const bool is_last_axis = *axes == Ints{std::ssize(back_) - 1};
    // Runtimes add up a row in parts, but across rows one by one, so that the error grows with their number.
    if (const auto* reduce = layer_.as<Reduce>(); reduce && reduce->op == ReduceOp::mean && is_last_axis &&
                                                  !layer_.input(0)->shape().dims().back().is_constant())
      throw Decline("a mean of rows of any length would be less exact in the other layout");
    if (const auto* softmax = layer_.as<Softmax>(); softmax && is_last_axis) {
      descriptor_ = Softmax{softmax->form, back_.back()};
      return finish({});
    }
    return use == DataUse::along_axes && traits_.axes_in == AxesIn::input ? along(*axes) : HeldValues{};
  }

 private:
  [[nodiscard]] bool is_quantized() const { return !traits_.operands.listed().empty(); }
  [[nodiscard]] std::size_t operands() const {
    return is_quantized() ? std::min(*traits_.quantized_operands, inputs_.size()) : inputs_.size();
  }
  [[nodiscard]] const Value* operand(std::size_t slot) const {
    return slot < operands() ? inputs_[slot].value : nullptr;
  }
  [[nodiscard]] bool has_full_rank(const Value* value) const {
    return value && value->shape().rank() == back_.size();
  }

  const Value* as_before(std::size_t slot) { return restored(r_, inputs_[slot], layout_); }
  const Value* moved(std::size_t slot) {
    return inputs_[slot].is_moved ? inputs_[slot].value : reordered(r_, inputs_[slot].value, into_);
  }

  /// No more inputs need a new transpose than are spared one.
  [[nodiscard]] bool is_worthwhile() const {
    const auto is_spared = [&](const Held& input) { return input.is_moved && has_full_rank(input.value); };
    const auto needs_transpose = [&](const Held& input) {
      return input.value && input.value->depends_on_data() && !is_spared(input) &&
             std::ranges::count(input.value->shape(), Dim{1}) + 2 < std::ssize(input.value->shape().dims());
    };
    const auto has_rank = [](const Held& input) { return !input.value || input.value->shape().has_rank(); };
    const auto spared = std::ranges::count_if(inputs_, is_spared);
    return spared > 0 && std::ranges::count_if(inputs_, needs_transpose) <= spared &&
           std::ranges::all_of(inputs_, has_rank);
  }

  /// Whether it dequantizes an output for a target that could not transpose the real numbers.
  bool must_leave_as_codes() {
    if (!layer_.as<Dequantize>() || !layer_.output()->consumers().empty()) return false;
    const Value* real = r_.add(descriptor_, {moved(0), as_before(1)});
    return !r_.supports(Transpose{back_}, {real});
  }

  /// Adds the layer. Outputs of a lower rank have lost the axes `reduced`.
  HeldValues finish(const Ints& reduced) {
    Values inputs;
    for (std::size_t slot = 0; slot < inputs_.size(); ++slot) {
      const bool follows =
          has_full_rank(operand(slot)) && (inputs_[slot].is_moved || operand(slot)->shape().count() != 1);
      inputs.push_back(follows ? moved(slot) : as_before(slot));
    }
    Ints kept;
    std::ranges::copy_if(back_, std::back_inserter(kept),
                         [&](std::int64_t axis) { return std::ranges::count(reduced, axis) == 0; });
    for (std::int64_t& axis : kept)
      axis -= std::ranges::count_if(reduced, [&](std::int64_t gone) { return gone < axis; });
    HeldValues outputs;
    for (const Value* output : descriptor_ == layer_.descriptor()
                                   ? r_.add_copy(layer_, inputs)
                                   : r_.add(descriptor_, inputs, layer_.outputs().size())) {
      if (output && !output->shape().has_rank()) return {};
      const bool has_order = output && output->shape().rank() > 1;
      outputs.push_back(has_order ? transposed_by(r_, output, has_full_rank(output) ? back_ : kept, layout_)
                                  : Held{output});
    }
    return outputs;
  }

  HeldValues elementwise() {
    for (std::size_t slot = 0; slot < operands(); ++slot) {
      if (!operand(slot) || has_full_rank(operand(slot)) || operand(slot)->shape().count() == 1) continue;
      const Value* input = as_before(slot);
      Dims dims = input->shape().to_dims();
      dims.insert(dims.begin(), back_.size() - dims.size(), 1);
      const Tensor* tensor = readable_numbers(input);
      inputs_[slot] = {tensor ? r_.constant(reshaped(*tensor, dims)) : r_.view(input, dims)};
    }
    return finish({});
  }

  HeldValues along(const Ints& before) {
    const Ints axes = permuted(back_, before);
    if (traits_.axis) {
      descriptor_ = descriptor_.with(traits_.axis, axes.at(0));
    } else if (traits_.axes) {
      descriptor_ = descriptor_.with(traits_.axes, axes);
    } else if (const auto slot = traits_.axes_input) {
      if (inputs_.size() <= *slot) inputs_.resize(*slot + 1);
      // The axes of a slice have the dtype of its starts.
      const Value* like = layer_.input(*slot)  ? layer_.input(*slot)
                          : layer_.as<Slice>() ? layer_.input(1)
                                               : nullptr;
      const Shape shape = like && like->shape().rank() == 0 ? Shape::scalar() : Shape{std::ssize(axes)};
      inputs_[*slot] = {r_.constant(tensor_of(like ? like->dtype() : DataType::int64, shape, axes))};
    } else if (axes.size() != back_.size()) {
      return {};
    }
    return finish(axes);
  }

  /// For inputs that list an entry for each axis, once or twice over.
  HeldValues with_lists_reordered(std::initializer_list<std::size_t> slots) {
    const auto rank = std::ssize(into_);
    for (const std::size_t slot : slots) {
      const Value* list = operand(slot);
      const auto count = list ? list->shape().count().constant() : 0;
      if (!count || *count % rank != 0) return {};
      Ints places;
      for (std::int64_t place = 0; place < *count; ++place)
        places.push_back(place - place % rank + into_[static_cast<std::size_t>(place % rank)]);
      if (count != 0) inputs_[slot] = {r_.add(Gather{}, {list, r_.constant(Tensor::list(places))})};
    }
    return finish({});
  }

  HeldValues resize(const Resize& layer) {
    const bool is_bilinear = layer.mode == Interpolation::linear && back_.size() == 4 && !layer.antialias;
    if (layer.mode != Interpolation::nearest && !is_bilinear)
      throw Decline("runtimes interpolate in this way only with the channels first");
    if (layer.axes.empty()) return with_lists_reordered({1, 2, 3});
    const auto axes = normalized_axes(layer_);
    return axes ? along(*axes) : HeldValues{};
  }

  HeldValues shape() {
    const ShapeOf& layer = *layer_.as<ShapeOf>();
    const auto place = [rank = std::ssize(back_)](std::int64_t axis) {
      return std::clamp<std::int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
    };
    const std::int64_t start = place(layer.start);
    const Ints axes{back_.begin() + start,
                    back_.begin() + std::max(start, place(layer.end.value_or(Bounds::no_high)))};
    return {{r_.add(Gather{}, {r_.add(ShapeOf{}, {moved(0)}), r_.constant(Tensor::list(axes))})}};
  }

  /// It has no other layout, but with the channels last its parameters broadcast as they are.
  HeldValues batch_norm(const BatchNorm& layer) {
    const auto has_dtype = [&](const Value* input) { return input->dtype() == layer_.input(0)->dtype(); };
    if (layer.training || !layer.spatial || layout_ != Layout::channels_last || layer_.outputs().size() > 1 ||
        !std::ranges::all_of(layer_.inputs(), has_dtype) || r_.rounding_matters())
      return {};
    const auto parameter = [&](std::size_t slot) { return Operand{r_, as_before(slot)}; };
    const auto [scale, shift] = rewriting::batch_norm_as_affine(parameter(1), parameter(2), parameter(3),
                                                                parameter(4), layer.epsilon);
    return {{(Operand{r_, moved(0)} * scale + shift).value(), true}};
  }

  Rewriter& r_;
  const Layer& layer_;
  Layout layout_;
  LayerTraits traits_;
  Ints into_;
  Ints back_;
  Descriptor descriptor_;
  HeldValues inputs_;
};

}  // namespace

const Value* restored(Rewriter& r, const Held& held, Layout layout) {
  return held.is_moved ? r.transpose(held.value, order_out_of(layout, held.value->shape().rank()))
                       : held.value;
}

HeldValues moved_layer(Rewriter& r, const Layer& layer, const HeldValues& inputs, Layout layout) {
  if (!layer.output() || !layer.input(0) || !layer.subgraphs().empty()) return {};
  std::size_t rank = layer.input(0)->shape().rank();
  if (layer.descriptor().traits().layout) {
    if (rank < 3) throw Decline("its data is not known to have spatial axes");
    return LayerMove{r, layer, inputs, layout, rank}.lead();
  }
  if (const auto permutation = layer.as<Transpose>() ? normalized_axes(layer) : std::nullopt) {
    const Held& data = inputs.front();
    const Held result = transposed_by(
        r, data.value, data.is_moved ? permuted(order_out_of(layout, rank), *permutation) : *permutation,
        layout);
    return data.is_moved || result.is_moved ? HeldValues{result} : HeldValues{};
  }
  if (layer.as<Reshape>() && layout == Layout::channels_last && !inputs.front().is_moved) {
    if (const Value* shuffled = shuffled_channels(r, layer, inputs.front().value)) return {{shuffled, true}};
  }
  if (std::ranges::none_of(inputs, &Held::is_moved)) return {};
  for (const Value* input : layer.inputs()) rank = std::max(rank, input ? input->shape().rank() : 0);
  return LayerMove{r, layer, inputs, layout, rank}.follow();
}

}  // namespace strata::layout
