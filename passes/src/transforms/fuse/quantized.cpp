// `Quantize(layer(Dequantize(a), Dequantize(b)))` becomes one `Quantized` layer.

#include <algorithm>
#include <cmath>

#include "strata/kernels/numbers.hpp"
#include "strata/layers/kinds.hpp"
#include "strata/layers/operands.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

using Products = detail::KindList<Convolution, TransposedConvolution, MatMul, Gemm>;
/// Their output holds elements of their first input, and no others.
using Moves = detail::KindList<DepthToSpace, Expand, ExpandDims, Flatten, Gather, Reshape, Slice,
                               SpaceToDepth, Squeeze, Transpose>;
/// Each of their inputs is data.
using Combinations = detail::KindList<Binary, Concat, Variadic, Where>;
using Functions =
    detail::KindList<BatchNorm, Clip, GroupNorm, LayerNorm, Pad, Pooling, Reduce, Resize, Softmax, Unary>;

template <class... Kinds>
bool is_among(detail::KindList<Kinds...> /*kinds*/, const Descriptor& descriptor) {
  return (descriptor.as<Kinds>() || ...);
}

std::optional<Descriptor> as_quantized(const Descriptor& plain, std::size_t operands) {
  std::optional<Descriptor> found;
  const auto wrap = [&]<class Kind>(const Kind& /*example*/) {
    if (const auto* layer = plain.as<Kind>()) found = Quantized<Kind>{*layer, operands};
  };
  Products::for_each(wrap);
  Moves::for_each(wrap);
  Combinations::for_each(wrap);
  Functions::for_each(wrap);
  return found;
}

/// A `Dequantize` of integers that gives the dtype of its scale, as `Quantized` does; or null.
const Layer* plain_dequantize(const Value* value) {
  const Layer* layer = made_by<Dequantize>(value);
  return layer && is_integer(layer->input(0)->dtype()) && value->dtype() == layer->input(1)->dtype()
             ? layer
             : nullptr;
}

std::optional<double> zero_point_in(const Quantization& quantization) {
  return quantization.zero_point ? kernels::only_number(quantization.zero_point) : 0;
}

/// Whether `Quantize` gives back each integer that this `Dequantize` was given.
bool undoes(const Layer& quantize, const Layer& dequantize) {
  const Quantization before = *quantization_of(dequantize, 0);
  const Quantization after = *quantization_of_result(quantize);
  const DataType dtype = quantize.output()->dtype();
  const auto scale = kernels::only_number(before.scale);
  // Within these, no product with a 16-bit integer leaves the normal floats.
  return dtype == dequantize.input(0)->dtype() && bit_width(dtype) >= 8 && bit_width(dtype) <= 16 &&
         before.scale->dtype() == DataType::float32 && scale > 1e-30 && scale < 1e30 &&
         scale == kernels::only_number(after.scale) && zero_point_in(before) &&
         zero_point_in(before) == zero_point_in(after);
}

/// The input of a `Relu` or `Clip` that cuts off only what this `Quantize` saturates anyway; else the value
/// itself.
const Value* before_needless_clamp(const Rewriter& r, const Value* value, const Layer& quantize) {
  const bool is_relu = made_by(UnaryOp::relu, value) != nullptr;
  if ((!is_relu && !made_by<Clip>(value)) || r.readers(value) != 1) return value;
  const Layer& clamp = *value->producer();
  const auto low = is_relu ? 0 : clamp.input(1) ? kernels::only_number(clamp.input(1)) : -HUGE_VAL;
  const auto high = clamp.input(2) ? kernels::only_number(clamp.input(2)) : HUGE_VAL;
  const Quantization result = *quantization_of_result(quantize);
  const auto scale = kernels::only_number(result.scale);
  const auto zero = zero_point_in(result);
  if (!low || !high || !zero || !(scale > 0)) return value;
  const DataType dtype = quantize.output()->dtype();
  const double steps = std::ldexp(1, bit_width(dtype));
  const double least = is_signed_integer(dtype) ? -steps / 2 : 0;
  // A bound that is within a quarter of a step of the end rounds to it, in any precision.
  const bool is_needless =
      *low / *scale + *zero <= least + 0.25 && *high / *scale + *zero >= least + steps - 1.25;
  return is_needless ? clamp.input(0) : value;
}

/// Whether the bias is in units of the product's sums, so that it needs no scale of its own.
bool is_in_units_of_sums(const Proposal& product, const Layer& bias) {
  const auto* gemm = product.descriptor.as<Gemm>();
  const auto* mat_mul = product.descriptor.as<MatMul>();
  const auto data_scale = kernels::only_number(product.inputs[0]->producer()->input(1));
  const Tensor* weight_scales = kernels::readable_numbers(product.inputs[1]->producer()->input(1));
  const Tensor* own_scales = kernels::readable_numbers(bias.input(1));
  if (bias.input(0)->dtype() != DataType::int32 || bias.input(0)->shape().rank() != 1 ||
      (bias.input(2) && !is_all(bias.input(2), 0)) || (gemm && (gemm->alpha != 1 || gemm->beta != 1)) ||
      (mat_mul && mat_mul->alpha != 1) || !data_scale || !weight_scales || !own_scales)
    return false;
  return std::ranges::equal(
      kernels::numbers_of<double>(*own_scales), kernels::numbers_of<double>(*weight_scales),
      [&](double own, double weight) { return is_near(own, weight * *data_scale, DataType::float32); });
}

/// The inputs of the `Quantized` form of a layer, without the result's parameters.
Values quantized_inputs(const Proposal& plain) {
  const bool is_product = is_among(Products{}, plain.descriptor);
  Values inputs = plain.inputs;
  for (std::size_t slot = 0; slot < plain.inputs.size(); ++slot) {
    const Value* operand = plain.inputs[slot];
    const Layer* dequantize = plain_dequantize(operand);
    const bool is_bias = is_product && slot == 2;
    const bool is_data = slot == 0 || (is_product && !is_bias) || is_among(Combinations{}, plain.descriptor);
    if (!dequantize && operand && is_floating(operand->dtype()) && (is_data || operand->depends_on_data()))
      throw Fault(Code::dtype_mismatch, "{} is not quantized", *operand);
    if (dequantize) inputs[slot] = dequantize->input(0);
    const bool has_scale = dequantize && !(is_bias && is_in_units_of_sums(plain, *dequantize));
    for (const std::size_t parameter : {1U, 2U})
      inputs.push_back(has_scale ? dequantize->input(parameter) : nullptr);
  }
  return inputs;
}

/// A `Quantized` layer has no field for the axis of a list of scales. Its kind implies one, which must be the
/// given.
void check_axes(const Proposal& plain, const Layer& made) {
  for (std::size_t slot = 0; slot < plain.inputs.size(); ++slot) {
    const Layer* dequantize = plain_dequantize(plain.inputs[slot]);
    if (!dequantize) continue;
    const Quantization given = *quantization_of(*dequantize, 0);
    const auto implied = quantization_of(made, slot);
    if (given.block_size) throw Fault(Code::bad_axis, "{} is quantized in blocks", *dequantize->input(0));
    const bool may_have_list = is_among(Products{}, plain.descriptor) && (slot == 1 || slot == 2);
    if (given.axis && implied && (!may_have_list || implied->axis != given.axis))
      throw Fault(Code::bad_axis, "{} has a scale for each position on axis {}", *dequantize->input(0),
                  *given.axis);
  }
}

std::optional<Proposal> operation_for(Rewriter& r, const Value* value, const Target& target) {
  const Layer* layer = value->producer();
  if (!layer || layer->output() != value) return std::nullopt;
  if (auto product = with_epilogue(r, value, target)) return product;
  if (auto function = spelled_activation(r, value); function && !target.skips(family_of(*function)))
    return function;
  if (std::ranges::any_of(layer->outputs().subspan(1),
                          [&](const Value* output) { return r.readers(output) > 0; }))
    return std::nullopt;
  return Proposal{layer->descriptor(), {layer->inputs().begin(), layer->inputs().end()}};
}

const Value* zero_of(Rewriter& r, DataType dtype) {
  return r.constant(
      {dtype, Shape::scalar(), std::string(static_cast<std::size_t>(bit_width(dtype) + 7) / 8, '\0')});
}

}  // namespace

Outcome quantized(Rewriter& r, const Layer& root, const Target& target) {
  const DataType dtype = root.output()->dtype();
  const Value* real = root.input(0);
  if (!is_integer(dtype) || root.as<Quantize>()->compute_dtype || real->dtype() != root.input(1)->dtype())
    return no_match;
  if (const Layer* dequantize = plain_dequantize(real))
    return undoes(root, *dequantize) ? dequantize->input(0) : no_match;
  // A clamp that is all there is between two quantizations stays, as the layer to be quantized.
  if (const Value* before = before_needless_clamp(r, real, root);
      !plain_dequantize(before) && r.readers(before) == 1)
    real = before;
  auto plain = operation_for(r, real, target);
  if (!plain || std::ranges::none_of(plain->inputs, plain_dequantize)) return no_match;
  while (!plain->inputs.back()) plain->inputs.pop_back();
  if (r.readers(real) != 1) return r.decline("{} is read unquantized too", *real);
  if (quantization_of_result(root)->axis) return r.decline("the result has more than one scale");

  if (const Layer* data = plain_dequantize(plain->inputs[0]);
      data && is_among(Moves{}, plain->descriptor) && undoes(root, *data)) {
    Proposal on_integers = *plain;
    on_integers.inputs[0] = data->input(0);
    if (Outcome moved = target.add(r, on_integers); !moved.values.empty()) return moved;
  }
  const auto descriptor = as_quantized(plain->descriptor, plain->inputs.size());
  if (!descriptor) return r.decline("{} has no quantized form", plain->descriptor.kind());
  Proposal proposal{*descriptor, quantized_inputs(*plain), plain->steps};
  proposal.inputs.insert(proposal.inputs.end(),
                         {root.input(1), root.input(2) ? root.input(2) : zero_of(r, dtype)});
  Outcome outcome = target.add(r, proposal);
  if (!outcome.values.empty() && outcome.values[0]->producer())
    check_axes(*plain, *outcome.values[0]->producer());
  return outcome;
}

}  // namespace strata::fusion
