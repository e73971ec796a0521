// A constant scale or shift for each channel goes into the weights and bias of the layer before it:
// (x * W + b) * s + t is x * (W * s) + (b * s + t), up to rounding.

#include <cmath>

#include "strata/kernels/arithmetic.hpp"
#include "strata/kernels/lazy.hpp"
#include "strata/kernels/moves.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"
#include "transforms/support/views.hpp"
#include "transforms/support/weights.hpp"

namespace strata::rewriting {
namespace {

using kernels::binary;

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

/// Its numbers, as lists of doubles.
struct Affine {
  std::optional<Tensor> scale;
  std::optional<Tensor> shift;
};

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

Tensor doubles_in(const Value& constant) {
  const Tensor* tensor = kernels::readable_numbers(&constant);
  if (!tensor) throw Fault(Code::missing_weights, "the data of '{}' is absent", constant.name());
  return kernels::cast(detail::reshaped(*tensor, {tensor->count()}), DataType::float64);
}

Affine affine_of(const Step& step) {
  const Layer& layer = *step.layer;
  const auto list = [](double number) { return Tensor::list(std::vector{number}); };
  if (const auto* norm = layer.as<BatchNorm>()) {
    const Tensor spread = *binary(BinaryOp::add, doubles_in(*layer.input(4)), list(norm->epsilon));
    const Tensor scale =
        *binary(BinaryOp::div, doubles_in(*layer.input(1)), *kernels::unary(UnaryOp::sqrt, spread));
    const Tensor moved = *binary(BinaryOp::mul, doubles_in(*layer.input(3)), scale);
    return {scale, binary(BinaryOp::sub, doubles_in(*layer.input(2)), moved)};
  }
  const Tensor numbers = doubles_in(*layer.input(layer.input(0) == step.data ? 1 : 0));
  switch (layer.as<Binary>()->op) {
    case BinaryOp::mul: return {numbers, std::nullopt};
    case BinaryOp::div: return {binary(BinaryOp::div, list(1), numbers), std::nullopt};
    case BinaryOp::add: return {std::nullopt, numbers};
    default:
      return step.scales ? Affine{list(-1), numbers}
                         : Affine{std::nullopt, kernels::unary(UnaryOp::neg, numbers)};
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

/// Past these, a product could overflow or vanish where the steps one by one did not.
void check_range(const Tensor& numbers, DataType dtype) {
  const double most = dtype == DataType::float16 ? 0x1p15 : 0x1p40;
  if (!kernels::all_numbers(numbers, [&](double number) { return std::abs(number) <= most; }))
    throw Fault(Code::bad_value, "the new weights could overflow {}", dtype);
}

Tensor scaled_weights(const Tensor& weights, const Holder& holder, const Tensor& scale) {
  const std::span dims = weights.shape().dims();
  const Dim groups = holder.groups;
  const Dim& channels = dims[holder.weights_axis];
  const Shape view{groups, floor_div(product(dims.first(holder.weights_axis)), groups), channels,
                   product(dims.subspan(holder.weights_axis + 1))};
  const Tensor factors = scale.count() == 1 ? scale : detail::reshaped(scale, {groups, 1, channels, 1});
  const Tensor scaled = *binary(BinaryOp::mul, detail::reshaped(weights, view), factors);
  check_range(weights.dtype() == DataType::float16 ? scaled : scale, weights.dtype());
  const double least = weights.dtype() == DataType::float16 ? 0x1p-10 : 0x1p-40;
  if (kernels::all_numbers(weights.dtype() == DataType::float16 ? scaled : scale,
                           [&](double number) { return std::abs(number) < least; }))
    throw Fault(Code::bad_value, "the new weights could vanish in {}", weights.dtype());
  return detail::reshaped(scaled, weights.shape());
}

/// `bias * scale + shift`, with an entry for each channel.
std::optional<Tensor> new_bias(std::optional<Tensor> bias, const Affine& affine, const Dim& channels,
                               DataType dtype) {
  if (bias) bias = kernels::cast(*bias, DataType::float64);
  if (bias && affine.scale) bias = binary(BinaryOp::mul, *bias, *affine.scale);
  if (affine.shift) bias = bias ? binary(BinaryOp::add, *bias, *affine.shift) : affine.shift;
  if (!bias) return std::nullopt;
  check_range(*bias, dtype);
  return kernels::cast(
      bias->count() == 1 ? kernels::broadcast(detail::reshaped(*bias, {1}), {*channels.constant()}) : *bias,
      dtype);
}

/// The holder with the step in it. `added` is the bias that follows a product.
const Value* add_holder(Rewriter& r, const Layer& layer, const Affine& affine, std::optional<Tensor> added) {
  const Holder holder = holder_of(layer).value();
  const Dim& channels = layer.output()->shape()[holder.channel_axis];
  if (!channels.is_constant()) throw Fault(Code::dynamic_dim, "it has {} channels", channels);
  Values inputs{layer.inputs().begin(), layer.inputs().end()};
  if (affine.scale)
    inputs[1] = r.constant(scaled_weights(weights_to_change(r, *inputs[1]), holder, *affine.scale));
  const Value* own = layer.input(2);
  const auto bias = new_bias(own ? weights_to_change(r, *own) : std::move(added), affine, channels,
                             (own ? own : inputs[1])->dtype());
  if (bias && holder.has_bias) {
    inputs.resize(std::max<std::size_t>(inputs.size(), 3));
    inputs[2] = r.constant(*bias);
  }
  const Value* result = r.add_copy(layer, inputs).front();
  return bias && !holder.has_bias ? r.add(Binary{BinaryOp::add}, {result, r.constant(*bias)}) : result;
}

}  // namespace

Outcome scale_into_weights(Rewriter& r, const Layer& root) {
  const auto step = step_of(root);
  Way way;
  if (!step || !find_way(r, step->data, *step, way)) return no_match;
  const Layer& holder = *way.back().first;
  way.pop_back();
  // A runtime fuses a layer on dequantized weights only as it stands.
  if (holder.input(1)->role() == Role::computed)
    return r.decline("the weights {} are computed", *holder.input(1));
  std::optional<Tensor> added;
  if (!way.empty() && way.back().first->as<Binary>()) {
    added = affine_of(step_of(*way.back().first).value()).shift;
    way.pop_back();
  }
  const Value* result = add_holder(r, holder, affine_of(*step), added);
  for (; !way.empty(); way.pop_back())
    result = add_with_input(r, *way.back().first, way.back().second, result);
  return result;
}

/// (a * s) @ (b * t) is (a * (s * t)) @ b.
Outcome one_scale_for_product(Rewriter& r, const Layer& root) {
  if (!is_plain_product(root) || bit_width(root.output()->dtype()) < 32) return no_match;
  std::vector<Step> steps;
  for (const Value* operand : root.inputs()) {
    const Layer* maker = private_maker<Binary>(r, operand);
    const auto step = maker ? step_of(*maker) : std::nullopt;
    if (!step || step->channels || step->shifts) return no_match;
    steps.push_back(*step);
  }
  const double scale = kernels::numbers_of<double>(
                           *binary(BinaryOp::mul, *affine_of(steps[0]).scale, *affine_of(steps[1]).scale))
                           .front();
  if (!(std::abs(std::log2(std::abs(scale))) < 20))
    return r.decline("a scale of {} could overflow or vanish", scale);
  return r.add_copy(root,
                    {r.add(Binary{BinaryOp::mul}, {steps[0].data, r.scalar(scale, root.output()->dtype())}),
                     steps[1].data});
}

}  // namespace strata::rewriting
