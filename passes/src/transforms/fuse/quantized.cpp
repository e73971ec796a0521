// `Quantize(layer(Dequantize(a), Dequantize(b)))` becomes one `Quantized` layer.

#include <algorithm>
#include <cmath>

#include "strata/layers/layers.hpp"
#include "strata/layers/operands.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/values.hpp"
#include "transforms/support/queries.hpp"

namespace strata::fusion {
namespace {

template <LayerKind... Kinds>
std::optional<Descriptor> quantized_among(const Draft& plain) {
  std::optional<Descriptor> found;
  const auto wrap = [&]<class Kind>(const Kind* layer) {
    if (layer) found = Quantized<Kind>{*layer, plain.inputs.size()};
  };
  (wrap(plain.descriptor.as<Kinds>()), ...);
  return found;
}

/// `Quantized` is a template, so each kind that gets such a form is named once. Its traits say the rest.
std::optional<Descriptor> as_quantized(const Draft& plain) {
  return quantized_among<BatchNorm, Binary, Clip, Concat, Convolution, DepthToSpace, Expand, ExpandDims,
                         Flatten, Gather, Gemm, GroupNorm, Identity, LayerNorm, MatMul, Pad, Pooling, Reduce,
                         Reshape, Resize, Slice, Softmax, SpaceToDepth, Squeeze, Transpose,
                         TransposedConvolution, Unary, Variadic, Where>(plain);
}

bool is_product(const Descriptor& layer) {
  return layer.as<Convolution>() || layer.as<TransposedConvolution>() || layer.as<MatMul>() ||
         layer.as<Gemm>();
}

/// Whether its output holds elements of its first input, and no others.
bool only_moves(const Descriptor& layer) {
  return layer.traits().use == DataUse::view || layer.as<Transpose>() || layer.as<Slice>() ||
         layer.as<Gather>() || layer.as<GatherElements>() || layer.as<GatherNd>() || layer.as<Tile>() ||
         layer.as<Expand>() || layer.as<DepthToSpace>() || layer.as<SpaceToDepth>();
}

/// Whether the slot is for data, which must come quantized, and not for a parameter such as a bias or a
/// bound.
bool takes_data(const Descriptor& layer, std::size_t slot) {
  const LayerTraits traits = layer.traits();
  if (is_product(layer)) return slot != 2;
  return slot == 0 || !traits.inputs.most() ||
         (traits.use == DataUse::elementwise && slot < traits.inputs.least());
}

/// A `Dequantize` of integers that gives the dtype of its scale, as `Quantized` does; or null.
const Layer* plain_dequantize(const Value* value) {
  const Layer* layer = made_by<Dequantize>(value);
  return layer && is_integer(layer->input(0)->dtype()) && value->dtype() == layer->input(1)->dtype()
             ? layer
             : nullptr;
}

std::optional<double> zero_point_in(const Quantization& quantization) {
  return quantization.zero_point ? only_number(quantization.zero_point) : 0;
}

/// Whether `Quantize` gives back each integer that this `Dequantize` was given.
bool undoes(const Layer& quantize, const Layer& dequantize) {
  const Quantization before = *quantization_of(dequantize, 0);
  const Quantization after = *quantization_of_result(quantize);
  const DataType dtype = quantize.output()->dtype();
  const auto scale = only_number(before.scale);
  // Within these, no product with a 16-bit integer leaves the normal floats.
  return dtype == dequantize.input(0)->dtype() && bit_width(dtype) >= 8 && bit_width(dtype) <= 16 &&
         before.scale->dtype() == DataType::float32 && scale > 1e-30 && scale < 1e30 &&
         scale == only_number(after.scale) && zero_point_in(before) &&
         zero_point_in(before) == zero_point_in(after);
}

/// The input of a `Relu` or `Clip` that cuts off only what this `Quantize` saturates anyway; else the value
/// itself.
const Value* before_needless_clamp(const Rewriter& r, const Value* value, const Layer& quantize) {
  const bool is_relu = made_by(UnaryOp::relu, value) != nullptr;
  if ((!is_relu && !made_by<Clip>(value)) || r.readers(value) != 1) return value;
  const Layer& clamp = *value->producer();
  const auto low = is_relu ? 0 : clamp.input(1) ? only_number(clamp.input(1)) : -HUGE_VAL;
  const auto high = clamp.input(2) ? only_number(clamp.input(2)) : HUGE_VAL;
  const Quantization result = *quantization_of_result(quantize);
  const auto scale = only_number(result.scale);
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
bool is_in_units_of_sums(const Draft& product, const Layer& bias) {
  const auto* gemm = product.descriptor.as<Gemm>();
  const auto* mat_mul = product.descriptor.as<MatMul>();
  const auto data_scale = only_number(product.inputs[0]->producer()->input(1));
  const Tensor* weight_scales = readable_numbers(product.inputs[1]->producer()->input(1));
  const Tensor* own_scales = readable_numbers(bias.input(1));
  if (bias.input(0)->dtype() != DataType::int32 || bias.input(0)->shape().rank() != 1 ||
      (bias.input(2) && !rewriting::is_all(bias.input(2), 0)) ||
      (gemm && (gemm->alpha != 1 || gemm->beta != 1)) || (mat_mul && mat_mul->alpha != 1) || !data_scale ||
      !weight_scales || !own_scales)
    return false;
  return std::ranges::equal(
      numbers_of<double>(*own_scales), numbers_of<double>(*weight_scales),
      [&](double own, double weight) { return is_near(own, weight * *data_scale, DataType::float32); });
}

/// The inputs of the `Quantized` form of a layer, without the result's parameters.
Values quantized_inputs(const Draft& plain) {
  Values inputs = plain.inputs;
  for (std::size_t slot = 0; slot < plain.inputs.size(); ++slot) {
    const Value* operand = plain.inputs[slot];
    const Layer* dequantize = plain_dequantize(operand);
    const bool is_bias = is_product(plain.descriptor) && slot == 2;
    const bool is_data = takes_data(plain.descriptor, slot);
    if (!dequantize && operand && is_floating(operand->dtype()) && (is_data || operand->depends_on_data()))
      throw Decline("{} is not quantized", *operand);
    if (dequantize) inputs[slot] = dequantize->input(0);
    const bool has_scale = dequantize && !(is_bias && is_in_units_of_sums(plain, *dequantize));
    for (const std::size_t parameter : {1U, 2U})
      inputs.push_back(has_scale ? dequantize->input(parameter) : nullptr);
  }
  return inputs;
}

/// A `Quantized` layer has no field for the axis of a list of scales. Its kind implies one, which must be the
/// given. Before the layer is `made`, only lists that no axis would fit are declined.
void check_axes(const Draft& plain, const Layer* made) {
  for (std::size_t slot = 0; slot < plain.inputs.size(); ++slot) {
    const Layer* dequantize = plain_dequantize(plain.inputs[slot]);
    if (!dequantize) continue;
    const Quantization given = *quantization_of(*dequantize, 0);
    if (given.block_size) throw Decline("{} is quantized in blocks", *dequantize->input(0));
    const auto implied = made ? quantization_of(*made, slot) : std::nullopt;
    const bool may_have_list = is_product(plain.descriptor) && (slot == 1 || slot == 2);
    if (given.axis && (!may_have_list || (implied && implied->axis != given.axis)))
      throw Decline("{} has a scale for each position on axis {}", *dequantize->input(0), *given.axis);
  }
}

std::optional<Draft> operation_for(Rewriter& r, const Value* value, const Strings& skipped) {
  const Layer* layer = value->producer();
  if (!layer || layer->output() != value) return std::nullopt;
  if (auto product = with_epilogue(r, value, skipped)) return product;
  if (auto function = decomposed_activation(r, *layer, skipped)) return function;
  if (std::ranges::any_of(layer->outputs().subspan(1),
                          [&](const Value* output) { return r.readers(output) > 0; }))
    return std::nullopt;
  return Draft::of(*layer);
}

const Value* zero_of(Rewriter& r, DataType dtype) {
  return r.constant(
      {dtype, Shape::scalar(), std::string(static_cast<std::size_t>(bit_width(dtype) + 7) / 8, '\0')});
}

/// A `Split` works on the integers if each of its parts is quantized as the whole was.
Outcome split_of_integers(Rewriter& r, const Layer& root, const Layer& split) {
  const Layer* data = plain_dequantize(split.input(0));
  if (!data) return no_match;
  const auto restores = [&](const Layer* reader) { return reader->as<Quantize>() && undoes(*reader, *data); };
  for (const Value* part : split.outputs()) {
    const Value* original = part ? r.original_of(*part) : nullptr;
    if (!restores(&root) || (original && !std::ranges::all_of(original->consumers(), restores)))
      return r.decline("not all parts of {} are quantized as the whole is", *split.input(0));
  }
  Values inputs{split.inputs().begin(), split.inputs().end()};
  inputs[0] = data->input(0);
  const auto slot = std::ranges::find(split.outputs(), root.input(0)) - split.outputs().begin();
  return r.add(split.descriptor(), inputs, split.outputs().size()).at(static_cast<std::size_t>(slot));
}

/// One layer for the `Quantize` of what `plain` computes.
const Value* quantized_form(Rewriter& r, const Layer& root, const Draft& plain) {
  if (const Layer* data = plain_dequantize(plain.inputs[0]);
      data && only_moves(plain.descriptor) && undoes(root, *data)) {
    Draft on_integers = plain;
    on_integers.inputs[0] = data->input(0);
    if (r.prefers(on_integers.descriptor, on_integers.inputs)) return on_integers.add(r);
  }
  const auto descriptor = as_quantized(plain);
  if (!descriptor) throw Decline("{} has no quantized form", plain.descriptor.kind());
  Values inputs = quantized_inputs(plain);
  inputs.insert(inputs.end(),
                {root.input(1), root.input(2) ? root.input(2) : zero_of(r, root.output()->dtype())});
  check_axes(plain, nullptr);
  const Value* result = r.add(*descriptor, inputs);
  check_axes(plain, result->producer());
  return result;
}

/// Exporters transpose the weights of a linear layer after they dequantize them. This transposes the codes.
const Value* dequantized_last(Rewriter& r, const Value* weights) {
  const Layer* transpose = made_by<Transpose>(weights);
  const Layer* dequantize = transpose ? plain_dequantize(transpose->input(0)) : nullptr;
  const Tensor* codes = dequantize ? readable_numbers(dequantize->input(0)) : nullptr;
  if (!codes || dequantize->as<Dequantize>()->block_size) return weights;
  const Ints order = normalized_axes(*transpose).value();
  Dequantize moved = *dequantize->as<Dequantize>();
  if (const auto axis = quantization_of(*dequantize, 0)->axis)
    moved.axis = std::ranges::find(order, *axis) - order.begin();
  return r.add(moved, {r.constant(transposed(*codes, order)), dequantize->input(1), dequantize->input(2)});
}

/// Null if the layer that makes `real` reads nothing that is quantized.
const Value* quantized_maker(Rewriter& r, const Layer& root, const Value* real, const Strings& skipped) {
  auto plain = operation_for(r, real, skipped);
  if (!plain || std::ranges::none_of(plain->inputs, plain_dequantize)) return nullptr;
  while (!plain->inputs.back()) plain->inputs.pop_back();
  if (is_product(plain->descriptor)) plain->inputs[1] = dequantized_last(r, plain->inputs[1]);
  if (r.readers(real) != 1) throw Decline("{} is read unquantized too", *real);
  if (quantization_of_result(root)->axis) throw Decline("the result has more than one scale");
  return quantized_form(r, root, *plain);
}

/// Rounding keeps the order of numbers, so a clamp may as well follow the `Quantize`.
Outcome clamp_of_codes(Rewriter& r, const Layer& root, const Strings& skipped) {
  const Value* real = root.input(0);
  if ((!made_by(UnaryOp::relu, real) && !made_by<Clip>(real)) || r.readers(real) != 1) return no_match;
  Draft clamp = Draft::of(*real->producer());
  const Value* codes = quantized_maker(r, root, clamp.inputs[0], skipped);
  if (!codes) return no_match;
  const Value* zero_point = root.input(2) ? root.input(2) : zero_of(r, codes->dtype());
  clamp.inputs[0] = r.add(Dequantize{}, {codes, root.input(1), zero_point});
  return plain_dequantize(clamp.inputs[0]) ? quantized_form(r, root, clamp) : no_match;
}

/// Codes on another grid. Few targets have a layer for that.
Outcome requantized(Rewriter& r, const Layer& root, const Layer& dequantize) {
  if (undoes(root, dequantize)) return dequantize.input(0);
  if (quantization_of(dequantize, 0)->axis || quantization_of_result(root)->axis) return no_match;
  const Descriptor layer = Quantized<Identity>{};
  const Values inputs{dequantize.input(0), dequantize.input(1), dequantize.input(2), root.input(1),
                      root.input(2) ? root.input(2) : zero_of(r, root.output()->dtype())};
  return r.prefers(layer, inputs) ? r.add(layer, inputs) : no_match;
}

Outcome quantized(Rewriter& r, const Layer& root, const Strings& skipped) {
  const Value* real = root.input(0);
  if (!is_integer(root.output()->dtype()) || root.as<Quantize>()->compute_dtype ||
      real->dtype() != root.input(1)->dtype())
    return no_match;
  if (const Layer* dequantize = plain_dequantize(real)) return requantized(r, root, *dequantize);
  if (const Layer* split = made_by<Split>(real)) return split_of_integers(r, root, *split);
  // A clamp that is all there is between two quantizations stays, as the layer to be quantized.
  if (const Value* before = before_needless_clamp(r, real, root);
      !plain_dequantize(before) && r.readers(before) == 1)
    real = before;
  const Value* result = quantized_maker(r, root, real, skipped);
  return result ? result : clamp_of_codes(r, root, skipped);
}

/// Codes that have only changed their sign are requantized as the first ones would be, or not at all.
Outcome requantized_once(Rewriter& r, const Layer& root) {
  const auto grid = [](const Value* codes, const std::optional<Quantization>& found) {
    const auto scale = found ? only_number(found->scale) : std::nullopt;
    const auto zero = found ? zero_point_in(*found) : std::nullopt;
    if (!scale || !zero || bit_width(codes->dtype()) != 8) throw Decline("{} has no constant scale", *codes);
    return std::pair{*scale, *zero + (codes->dtype() == DataType::int8 ? 128 : 0)};
  };
  const auto before = [&](const Layer& layer) { return grid(layer.input(0), quantization_of(layer, 0)); };
  const auto after = [&](const Layer& layer) { return grid(layer.output(), quantization_of_result(layer)); };
  if (root.input(0)->dtype() == root.output()->dtype() && before(root) == after(root)) return root.input(0);
  const Layer* first = made_by<Quantized<Identity>>(root.input(0));
  if (!first || after(*first) != before(root) ||
      (before(*first) != after(*first) && before(root) != after(root)))
    return no_match;
  return r.add(root.descriptor(),
               {first->input(0), first->input(1), first->input(2), root.input(3), root.input(4)});
}

}  // namespace

Patterns quantized_fusions(const Strings& skipped) {
  return {on<Quantize>("quantized",
                       [skipped](Rewriter& r, const Layer& root) { return quantized(r, root, skipped); }),
          on<Quantized<Identity>>("quantized", requantized_once)};
}

}  // namespace strata::fusion
