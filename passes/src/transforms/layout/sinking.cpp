#include "transforms/layout/sinking.hpp"

#include <algorithm>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/fuse/values.hpp"
#include "transforms/layout/axis_order.hpp"
#include "transforms/support/arrangement.hpp"

namespace strata::layout {
namespace {

/// Moves one layer to the other side of a transpose.
class Sinking {
 public:
  Sinking(Rewriter& r, const Layer& root, Layout layout, std::size_t rank)
      : r_(r),
        root_(root),
        traits_(root.descriptor().traits()),
        into_(order_into(layout, rank)),
        back_(order_out_of(layout, rank)),
        descriptor_(root.descriptor()),
        inputs_(root.inputs().begin(), root.inputs().end()) {}

  Outcome run() && {
    if (!is_worthwhile()) return no_match;
    const DataUse use = is_quantized() ? traits_.operand_use : traits_.use;
    if (root_.as<ShapeOf>()) return shape();
    if (root_.as<SizeOf>()) return r_.add(SizeOf{}, {moved(inputs_[0])});
    if (const auto* norm = root_.as<BatchNorm>()) return batch_norm(*norm);
    if (use == DataUse::elementwise || root_.as<Identity>() || root_.as<DynamicQuantize>())
      return elementwise();
    if ((root_.as<Quantize>() || root_.as<Dequantize>()) && inputs_[1]->shape().count() == 1)
      return elementwise();
    if (const auto* layer = operation_of<Resize>(root_)) return resize(*layer);
    if (operation_of<Pad>(root_) && !operand(3)) return with_lists_reordered({1});
    const auto axes = normalized_axes(root_);
    if (axes && is_mean_of_long_rows(*axes))
      return r_.decline("a mean of rows of any length would be less exact in the other layout");
    const auto* softmax = root_.as<Softmax>();
    if (softmax && fusion::works_along_last_axis(root_)) descriptor_ = Softmax{softmax->form, back_.back()};
    if (descriptor_ != root_.descriptor()) return finish({});
    return use == DataUse::along_axes && axes && traits_.axes_in == AxesIn::input ? along(*axes) : no_match;
  }

 private:
  [[nodiscard]] bool is_quantized() const { return !traits_.operands.listed().empty(); }
  [[nodiscard]] std::size_t operands() const {
    return is_quantized() ? std::min(*traits_.quantized_operands, inputs_.size()) : inputs_.size();
  }
  [[nodiscard]] const Value* operand(std::size_t slot) const {
    return slot < operands() ? inputs_[slot] : nullptr;
  }
  [[nodiscard]] bool has_full_rank(const Value* value) const {
    return value && value->shape().rank() == back_.size();
  }
  [[nodiscard]] bool is_transposed_back(const Value* value) const {
    return made_by<Transpose>(value) && normalized_axes(*value->producer()) == back_;
  }

  /// Runtimes add up a row in parts, but across rows one by one, so that the error grows with their number.
  [[nodiscard]] bool is_mean_of_long_rows(const Ints& axes) const {
    const auto* reduce = root_.as<Reduce>();
    return reduce && reduce->op == ReduceOp::mean && axes == Ints{std::ssize(back_) - 1} &&
           !inputs_[0]->shape().dims().back().is_constant();
  }

  /// No more inputs need a new transpose than lose one.
  [[nodiscard]] bool is_worthwhile() const {
    const auto needs_transpose = [&](const Value* input) {
      return input && input->depends_on_data() && !is_transposed_back(input) &&
             std::ranges::count(input->shape(), Dim{1}) + 2 < std::ssize(input->shape().dims());
    };
    const auto has_rank = [](const Value* input) { return !input || input->shape().has_rank(); };
    const auto gained =
        std::ranges::count_if(inputs_, [&](const Value* input) { return is_transposed_back(input); });
    return gained > 0 && std::ranges::count_if(inputs_, needs_transpose) <= gained &&
           std::ranges::all_of(inputs_, has_rank);
  }

  const Value* moved(const Value* value) { return reordered(r_, value, into_); }

  /// Adds the layer, and transposes its outputs. Those of a lower rank have lost the axes `reduced`.
  Outcome finish(const Ints& reduced) {
    for (std::size_t slot = 0; slot < operands(); ++slot) {
      if (has_full_rank(inputs_[slot]) && inputs_[slot]->shape().count() != 1)
        inputs_[slot] = moved(inputs_[slot]);
    }
    Ints kept;
    std::ranges::copy_if(back_, std::back_inserter(kept),
                         [&](std::int64_t axis) { return std::ranges::count(reduced, axis) == 0; });
    for (std::int64_t& axis : kept)
      axis -= std::ranges::count_if(reduced, [&](std::int64_t gone) { return gone < axis; });
    Values outputs = r_.add(descriptor_, inputs_, root_.outputs().size());
    for (const Value*& output : outputs) {
      if (!output->shape().has_rank()) return no_match;
      if (output->shape().rank() > 1) output = r_.transpose(output, has_full_rank(output) ? back_ : kept);
    }
    return outputs;
  }

  Outcome elementwise() {
    for (std::size_t slot = 0; slot < operands(); ++slot) {
      const Value* input = inputs_[slot];
      if (!input || input->shape().count() == 1) continue;
      Dims dims = input->shape().to_dims();
      dims.insert(dims.begin(), back_.size() - dims.size(), 1);
      inputs_[slot] = r_.view(input, dims);
    }
    return finish({});
  }

  Outcome along(const Ints& before) {
    const Ints axes = rewriting::permuted(back_, before);
    if (traits_.axis) {
      descriptor_ = descriptor_.with(traits_.axis, axes.at(0));
    } else if (traits_.axes) {
      descriptor_ = descriptor_.with(traits_.axes, axes);
    } else if (const auto slot = traits_.axes_input) {
      if (inputs_.size() <= *slot) inputs_.resize(*slot + 1);
      // The axes of a slice have the dtype of its starts.
      const Value* like = inputs_[*slot] ? inputs_[*slot] : root_.as<Slice>() ? inputs_[1] : nullptr;
      const Shape shape = like && like->shape().rank() == 0 ? Shape::scalar() : Shape{std::ssize(axes)};
      inputs_[*slot] = r_.constant(tensor_of(like ? like->dtype() : DataType::int64, shape, axes));
    } else if (axes.size() != back_.size()) {
      return no_match;
    }
    return finish(axes);
  }

  /// For inputs that list an entry for each axis, once or twice over.
  Outcome with_lists_reordered(std::initializer_list<std::size_t> slots) {
    const auto rank = std::ssize(into_);
    for (const std::size_t slot : slots) {
      const Value* list = operand(slot);
      const auto count = list ? list->shape().count().constant() : 0;
      if (!count || *count % rank != 0) return no_match;
      if (count == 0) continue;
      Ints places;
      for (std::int64_t place = 0; place < *count; ++place)
        places.push_back(place - place % rank + into_[static_cast<std::size_t>(place % rank)]);
      const Tensor* numbers = readable_numbers(list);
      inputs_[slot] =
          !numbers ? r_.add(Gather{}, {list, r_.constant(Tensor::list(places))})
          : is_floating(list->dtype())
              ? r_.constant(tensor_of(list->dtype(), {*count},
                                      rewriting::permuted(numbers_of<double>(*numbers), places)))
              : r_.constant(tensor_of(list->dtype(), {*count},
                                      rewriting::permuted(numbers_of<std::int64_t>(*numbers), places)));
    }
    return finish({});
  }

  Outcome resize(const Resize& layer) {
    const bool is_bilinear = layer.mode == Interpolation::linear && back_.size() == 4 && !layer.antialias;
    if (layer.mode != Interpolation::nearest && !is_bilinear)
      return r_.decline("runtimes interpolate in this way only with the channels first");
    if (layer.axes.empty()) return with_lists_reordered({1, 2, 3});
    const auto axes = normalized_axes(root_);
    return axes ? along(*axes) : no_match;
  }

  Outcome shape() {
    const ShapeOf& layer = *root_.as<ShapeOf>();
    const auto place = [rank = std::ssize(back_)](std::int64_t axis) {
      return std::clamp<std::int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
    };
    const std::int64_t start = place(layer.start);
    const Ints axes{back_.begin() + start,
                    back_.begin() + std::max(start, place(layer.end.value_or(Bounds::no_high)))};
    return r_.add(Gather{}, {r_.add(ShapeOf{}, {moved(inputs_[0])}), r_.constant(Tensor::list(axes))});
  }

  /// It has no other layout, but with the channels last its parameters broadcast as they are.
  Outcome batch_norm(const BatchNorm& layer) {
    const DataType dtype = inputs_[0]->dtype();
    const auto has_dtype = [&](const Value* input) { return input->dtype() == dtype; };
    if (layer.training || !layer.spatial || back_[1] != std::ssize(back_) - 1 ||
        !std::ranges::all_of(inputs_, has_dtype))
      return no_match;
    const auto apply = [&](BinaryOp op, const Value* a, const Value* b) {
      return r_.add(Binary{op}, {a, b});
    };
    const Value* variance = apply(BinaryOp::add, inputs_[4], r_.scalar(layer.epsilon, dtype));
    const Value* factor = apply(BinaryOp::div, inputs_[1], r_.add(Unary{UnaryOp::sqrt}, {variance}));
    const Value* shift = apply(BinaryOp::sub, inputs_[2], apply(BinaryOp::mul, inputs_[3], factor));
    return r_.transpose(apply(BinaryOp::add, apply(BinaryOp::mul, moved(inputs_[0]), factor), shift), back_);
  }

  Rewriter& r_;
  const Layer& root_;
  LayerTraits traits_;
  Ints into_;
  Ints back_;
  Descriptor descriptor_;
  Values inputs_;
};

}  // namespace

Outcome sink_transpose(Rewriter& r, const Layer& root, Layout layout) {
  std::size_t rank = 0;
  for (const Value* input : root.inputs()) rank = std::max(rank, input ? input->shape().rank() : 0);
  const bool reads_transpose = std::ranges::any_of(root.inputs(), made_by<Transpose>);
  return rank >= 3 && reads_transpose && root.output() ? Sinking{r, root, layout, rank}.run() : no_match;
}

}  // namespace strata::layout
