// A constant scale or shift for each channel goes into the weights and bias of the layer before it:
// (x * W + b) * s + t is x * (W * s) + (b * s + t), up to rounding.

#include <cmath>

#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/affine.hpp"
#include "transforms/support/queries.hpp"
#include "transforms/support/weights.hpp"

namespace strata::rewriting {
namespace {

/// How many moves and products a scale is followed through.
constexpr std::size_t longest_way = 8;

/// The axis that the numbers run along. Without one, there is one number for all elements.
using Channels = std::optional<std::size_t>;

/// A layer that computes `data * scale + shift`. Only shapes have been looked at.
struct Step {
  const Layer* layer;
  const Value* data;
  Channels channels;
  bool scales;
  bool shifts;
};

/// A list of doubles, with one entry for all channels or one for each.
struct Numbers {
  explicit Numbers(double number) : list(Tensor::list(std::vector{number})) {}
  explicit Numbers(const Tensor& tensor)
      : list(cast(reshaped(tensor, {tensor.count()}), DataType::float64)) {}

  [[nodiscard]] Numbers apply(UnaryOp op) const { return Numbers{elementwise(op, list)}; }
  [[nodiscard]] Numbers apply(BinaryOp op, const Numbers& b) const {
    return Numbers{elementwise(op, list, b.list)};
  }
  Numbers operator+(double b) const { return *this + Numbers{b}; }
  Numbers operator+(const Numbers& b) const { return apply(BinaryOp::add, b); }
  Numbers operator-(const Numbers& b) const { return apply(BinaryOp::sub, b); }
  Numbers operator*(const Numbers& b) const { return apply(BinaryOp::mul, b); }
  Numbers operator/(const Numbers& b) const { return apply(BinaryOp::div, b); }

  /// Whether each is 0, or has a magnitude in this range.
  [[nodiscard]] bool are_within(double least, double most) const {
    return all_numbers(list,
                       [&](double x) { return x == 0 || (std::abs(x) >= least && std::abs(x) <= most); });
  }

  Tensor list;
};

/// What a step does. Either part may be missing.
using StepNumbers = Affine<std::optional<Numbers>>;

std::optional<Step> step_of(const Layer& layer) {
  if (const auto* norm = layer.as<BatchNorm>()) {
    const auto is_parameter = [](const Value* input) { return input && input->role() == Role::constant; };
    if (norm->training || !norm->spatial || layer.outputs().size() > 1 ||
        layer.input(0)->shape().rank() < 2 || !std::ranges::all_of(layer.inputs().subspan(1), is_parameter))
      return std::nullopt;
    return Step{&layer, layer.input(0), 1, true, true};
  }
  using enum BinaryOp;
  const Binary* operation = layer.as<Binary>();
  if (!operation || operation->align_axis || !is_floating(layer.output()->dtype())) return std::nullopt;
  const BinaryOp op = operation->op;
  const std::size_t slot = layer.input(1)->role() == Role::constant ? 1 : 0;
  const Value& constant = *layer.input(slot);
  const Value* data = layer.input(1 - slot);
  const bool is_affine = op == add || op == sub || op == mul || (op == div && slot == 1);
  if (!is_affine || constant.role() != Role::constant || constant.shape().rank() > data->shape().rank())
    return std::nullopt;
  Step step{&layer, data, std::nullopt, op == mul || op == div || (op == sub && slot == 0),
            op == add || op == sub};
  for (std::size_t back = 1; back <= constant.shape().rank(); ++back) {
    if (size_from_end(constant.shape(), back) == 1) continue;
    if (step.channels || size_from_end(constant.shape(), back) != size_from_end(data->shape(), back))
      return std::nullopt;
    step.channels = data->shape().rank() - back;
  }
  return step;
}

Numbers numbers_in(const Value& constant) {
  const Tensor* tensor = readable_numbers(&constant);
  if (!tensor) throw Decline("the data of '{}' is absent", constant.name());
  return Numbers{*tensor};
}

StepNumbers numbers_of_step(const Step& step) {
  const Layer& layer = *step.layer;
  const auto input = [&](std::size_t slot) { return numbers_in(*layer.input(slot)); };
  if (const auto* norm = layer.as<BatchNorm>()) {
    const auto [scale, shift] = batch_norm_as_affine(input(1), input(2), input(3), input(4), norm->epsilon);
    return {scale, shift};
  }
  const Numbers numbers = input(layer.input(0) == step.data ? 1 : 0);
  switch (layer.as<Binary>()->op) {
    case BinaryOp::mul: return {numbers, {}};
    case BinaryOp::div: return {Numbers{1.0} / numbers, {}};
    case BinaryOp::add: return {{}, numbers};
    default:
      return step.scales ? StepNumbers{Numbers{-1.0}, numbers} : StepNumbers{{}, numbers.apply(UnaryOp::neg)};
  }
}

/// Where a layer keeps the numbers of each output channel. Its weights are in slot 1, and its bias in slot 2.
struct Holder {
  std::size_t channel_axis;
  std::size_t weights_axis;
  /// The weights' first axis holds this many groups, each with its own channels.
  std::int64_t groups = 1;
  bool has_bias = true;
};

std::optional<Holder> holder_of(const Layer& layer) {
  const std::size_t rank = layer.output()->shape().rank();
  const Value* weights = layer.input(1);
  if (rank == 0 || !weights || !weights->shape().has_rank()) return std::nullopt;
  const auto channels_in = [&](Layout layout) { return layout == Layout::channels_last ? rank - 1 : 1; };
  if (is_plain_product(layer)) {
    if (weights->shape().rank() < 2 || weights->role() != Role::constant) return std::nullopt;
    return Holder{.channel_axis = rank - 1, .weights_axis = weights->shape().rank() - 1, .has_bias = false};
  }
  if (const auto* norm = layer.as<LayerNorm>();
      norm && weights->shape() == Shape{layer.output()->shape()[rank - 1]})
    return Holder{.channel_axis = rank - 1, .weights_axis = 0, .has_bias = !norm->rms};
  if (layer.as<BatchNorm>() && step_of(layer)) return Holder{1, 0};
  if (!ends_with_bias(layer)) return std::nullopt;
  if (const auto* gemm = layer.as<Gemm>())
    return gemm->beta == 1 && weights->shape().rank() == 2
               ? std::optional{Holder{rank - 1, gemm->transpose_b ? 0U : 1U}}
               : std::nullopt;
  if (const auto* spread = layer.as<TransposedConvolution>())
    return Holder{channels_in(spread->layout), 1, spread->groups};
  return Holder{channels_in(layer.as<Convolution>()->layout), 0};
}

/// The axis of a move's input that becomes this axis of its output.
std::optional<std::size_t> axis_before(const Layer& move, std::size_t axis) {
  const Shape& from = move.input(0)->shape();
  const Shape& to = move.output()->shape();
  if (!from.has_rank()) return std::nullopt;
  if (move.as<Transpose>()) return static_cast<std::size_t>(normalized_axes(move).value()[axis]);
  const Dim inner = product(to.dims().subspan(axis + 1));
  for (std::size_t own = 0; own < from.rank(); ++own) {
    if (from[own] == to[axis] && product(from.dims().subspan(own + 1)) == inner) return own;
  }
  return std::nullopt;
}

/// The layers from a step back to the one that holds weights, each with the slot that leads on.
using Way = std::vector<std::pair<const Layer*, std::size_t>>;

/// A product of two tensors passes a single scale on to either. One bias on the way is scaled as well.
bool find_way(const Rewriter& r, const Value* value, Step step, Way& way) {
  const Layer* layer = way.size() < longest_way ? private_maker(r, value) : nullptr;
  if (!layer) return false;
  const auto goes_on = [&](std::size_t slot) {
    way.emplace_back(layer, slot);
    if (find_way(r, layer->input(slot), step, way)) return true;
    way.pop_back();
    return false;
  };
  if (const auto holder = holder_of(*layer)) {
    if (step.channels.value_or(holder->channel_axis) != holder->channel_axis ||
        (step.shifts && !holder->has_bias && !layer->as<MatMul>()))
      return false;
    // A bias that a product cannot hold stays a layer, which is a gain only if it takes another's place.
    const bool passed_bias = !way.empty() && way.back().first->as<Binary>();
    if (!holder->has_bias && !step.scales && !passed_bias) return false;
    way.emplace_back(layer, 1);
    return true;
  }
  if (is_plain_product(*layer)) return !step.channels && !step.shifts && (goes_on(0) || goes_on(1));
  if (const auto bias = layer->as<Binary>() ? step_of(*layer) : std::nullopt) {
    const Layer* product = made_by<MatMul>(bias->data);
    const std::size_t last = value->shape().rank() - 1;
    return !bias->scales && product && holder_of(*product) && bias->channels.value_or(last) == last &&
           goes_on(layer->input(0) == bias->data ? 0 : 1);
  }
  if (!layer->as<Transpose>() && !is_view(*layer)) return false;
  if (!step.channels) return goes_on(0);
  step.channels = axis_before(*layer, *step.channels);
  return step.channels && goes_on(0);
}

/// Declines if the largest weight of some channel would overflow, or shrink until its neighbours lose digits.
Tensor scaled_weights(const Tensor& weights, const Holder& holder, const Numbers& scale) {
  const std::span dims = weights.shape().dims();
  const Dim groups = holder.groups;
  const Dim& channels = dims[holder.weights_axis];
  const Tensor by_channel =
      reshaped(weights, {groups, floor_div(product(dims.first(holder.weights_axis)), groups), channels,
                         product(dims.subspan(holder.weights_axis + 1))});
  // The wider dtypes have so much room that a plain scale needs no look at the weights.
  const bool is_narrow = weights.dtype() == DataType::float16;
  if (is_narrow || !scale.are_within(0x1p-24, 0x1p24)) {
    const Numbers before{reduced(ReduceOp::max, elementwise(UnaryOp::abs, by_channel), {1, 3})};
    const Numbers size = scale.apply(UnaryOp::abs);
    const auto old_sizes = numbers_of<double>(before.list);
    const auto new_sizes = numbers_of<double>((before * size).list);
    for (std::size_t channel = 0; channel < new_sizes.size(); ++channel) {
      const double largest = new_sizes[channel];
      if (!(largest <= (is_narrow ? 0x1p15 : 0x1p100)))
        throw Decline("the new weights could overflow {}", weights.dtype());
      if (largest > 0 && largest < std::min(old_sizes[channel], is_narrow ? 0x1p-10 : 0x1p-100))
        throw Decline("the new weights could vanish in {}", weights.dtype());
    }
  }
  const Tensor factors =
      scale.list.count() == 1 ? scale.list : reshaped(scale.list, {groups, 1, channels, 1});
  return reshaped(elementwise(BinaryOp::mul, by_channel, factors), weights.shape());
}

/// `bias * scale + shift`, with an entry for each channel. A large term rounds the sum coarsely. Where it
/// then cancels, against the data or against another term, that rounding is all that is left.
std::optional<Tensor> new_bias(std::optional<Numbers> bias, const StepNumbers& step, const Dim& channels,
                               DataType dtype) {
  if (bias && step.scale) bias = *bias * *step.scale;
  if (!bias && !step.shift) return std::nullopt;
  const Numbers sum = bias && step.shift ? *bias + *step.shift : bias ? *bias : *step.shift;
  const bool regroups = bias || step.scale;
  const double largest_term = bit_width(dtype) < 32 ? 0x1p5 : 0x1p10;
  for (const std::optional<Numbers>& term : {bias, step.shift}) {
    if (regroups && term && !term->are_within(0, largest_term)) throw Decline("a large bias may cancel");
  }
  if (bias && step.shift && !bias->are_within(0, 0) && (sum / *bias).are_within(0, 0x1p-8))
    throw Decline("the biases cancel");
  return cast(broadcast(sum.list, {*channels.constant()}), dtype);
}

/// The holder with the step in it. `added` is the bias that follows a product.
const Value* add_holder(Rewriter& r, const Layer& layer, const StepNumbers& affine,
                        std::optional<Numbers> added) {
  const Holder holder = holder_of(layer).value();
  const Dim& channels = layer.output()->shape()[holder.channel_axis];
  if (!channels.is_constant()) throw Decline("it has {} channels", channels);
  Values inputs{layer.inputs().begin(), layer.inputs().end()};
  if (affine.scale)
    inputs[1] = r.constant(scaled_weights(weights_to_change(r, *inputs[1]), holder, *affine.scale));
  const Value* own = layer.input(2);
  const auto bias = new_bias(own ? Numbers{weights_to_change(r, *own)} : std::move(added), affine, channels,
                             (own ? own : inputs[1])->dtype());
  if (bias && holder.has_bias) {
    inputs.resize(std::max<std::size_t>(inputs.size(), 3));
    inputs[2] = r.constant(*bias);
  }
  const Value* result = r.add_copy(layer, inputs).front();
  return bias && !holder.has_bias ? r.add(Binary{BinaryOp::add}, {result, r.constant(*bias)}) : result;
}

Outcome scale_into_weights(Rewriter& r, const Layer& root) {
  const auto step = step_of(root);
  Way way;
  if (!step || !find_way(r, step->data, *step, way)) return no_match;
  const Layer& holder = *way.back().first;
  way.pop_back();
  // A runtime fuses a layer on dequantized weights only as it stands.
  if (holder.input(1)->role() == Role::computed)
    return r.decline("the weights {} are computed", *holder.input(1));
  std::optional<Numbers> added;
  if (!way.empty() && way.back().first->as<Binary>()) {
    added = numbers_of_step(step_of(*way.back().first).value()).shift;
    way.pop_back();
  }
  const Value* result = add_holder(r, holder, numbers_of_step(*step), added);
  for (; !way.empty(); way.pop_back())
    result = add_with_input(r, *way.back().first, way.back().second, result);
  return result;
}

/// The step that makes the value, if it only scales, and nothing else reads it.
std::optional<Step> private_scale(const Rewriter& r, const Value* value) {
  const Layer* maker = private_maker<Binary>(r, value);
  const auto step = maker ? step_of(*maker) : std::nullopt;
  return step && !step->shifts ? step : std::nullopt;
}

/// x scaled by both steps at once. Declines where one of them alone could overflow or vanish.
const Value* add_one_scale(Rewriter& r, const Value* x, const Step& first, const Step& second) {
  const Numbers s = *numbers_of_step(first).scale;
  const Numbers t = *numbers_of_step(second).scale;
  const Numbers both = s * t;
  if (bit_width(x->dtype()) < 32)
    throw Decline("a {} has too few digits for the product of two scales", x->dtype());
  for (const Numbers& scale : {s, t, both}) {
    if (!scale.are_within(0x1p-20, 0x1p20)) throw Decline("a scale could overflow or vanish");
  }
  const Channels channels = first.channels ? first.channels : second.channels;
  Dims dims(channels ? x->shape().rank() - *channels : 0, 1);
  if (channels) dims.front() = both.list.count();
  return r.add(Binary{BinaryOp::mul}, {x, r.constant(cast(reshaped(both.list, dims), x->dtype()))});
}

/// (x * s) * t is x * (s * t).
Outcome one_scale_for_two(Rewriter& r, const Layer& root) {
  const auto second = step_of(root);
  const auto first = second && !second->shifts ? private_scale(r, second->data) : std::nullopt;
  if (!first || (first->channels && second->channels && first->channels != second->channels)) return no_match;
  return add_one_scale(r, first->data, *first, *second);
}

/// (a * s) @ (b * t) is (a * (s * t)) @ b.
Outcome one_scale_for_product(Rewriter& r, const Layer& root) {
  const auto left = is_plain_product(root) ? private_scale(r, root.input(0)) : std::nullopt;
  const auto right = left ? private_scale(r, root.input(1)) : std::nullopt;
  if (!right || left->channels || right->channels) return no_match;
  return r.add_copy(root, {add_one_scale(r, left->data, *left, *right), right->data});
}

}  // namespace

Patterns scale_rewrites() {
  return {
      on<Binary, BatchNorm>("scales", scale_into_weights).inexact(),
      on<Binary>("scales", one_scale_for_two).inexact(),
      on<MatMul>("scales", one_scale_for_product).inexact(),
  };
}

}  // namespace strata::rewriting
