#include "transforms/quantize/calibrated.hpp"

#include <algorithm>
#include <cmath>

#include "strata/layers/linear.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::quantizing {
namespace {

/// The sums of a product need the rest of an int32.
constexpr double largest_bias = 0x1p30;

bool adds_bias_to_sums(const Layer& product) {
  if (const auto* gemm = product.as<Gemm>())
    return gemm->alpha == 1 && (gemm->beta == 1 || !product.input(2));
  return !product.as<MatMul>() || product.as<MatMul>()->alpha == 1;
}

std::size_t slot_beside(const Layer& sum, const Value* operand) { return sum.input(0) == operand ? 1 : 0; }

const Value* dequantized_bias(Rewriter& r, const Tensor& codes, const Tensor& scales) {
  const Tensor zeros = broadcast(Tensor::scalar(std::int32_t{0}), *scales.shape().constants());
  return r.add(Dequantize{scales.shape().rank() == 0 ? 1 : 0},
               {r.constant(codes), r.constant(scales), r.constant(zeros)});
}

}  // namespace

/// The value after it has been through its codes.
const Value* CalibratedForms::rounded(Rewriter& r, const Value* value, Grid grid) const {
  const double least = codes_ == DataType::int8 ? -128 : 0;
  const Value* scale = r.scalar(grid.scale, DataType::float32);
  const Value* zero = r.scalar(least + grid.zero, codes_);
  const Tensor* tensor = readable_numbers(value);
  if (!tensor) return r.add(Dequantize{}, {r.add(Quantize{}, {value, scale, zero}), scale, zero});
  const auto encode = [=](std::span<const double> number, std::span<double> code) {
    code[0] = least + std::clamp(std::nearbyint(number[0] / grid.scale) + grid.zero, 0.0, 255.0);
  };
  const Tensor codes = map_rows(reshaped(*tensor, {tensor->count(), 1}), codes_, 1, encode);
  return r.add(Dequantize{}, {r.constant(reshaped(codes, tensor->shape())), scale, zero});
}

/// A bias is added to the integer sums, so its scales are those of the data times those of the weights.
void CalibratedForms::quantize_weights(Rewriter& r, const Layer& product, const Weight& weight,
                                       Values& operands) {
  const Layer* sum = placement_.is_inner(*product.output()) ? placement_.bias_after(product) : nullptr;
  const Value* bias = sum ? sum->input(slot_beside(*sum, product.output())) : product.input(2);
  const Tensor* numbers = readable_numbers(bias);
  if (!numbers || weight.slot != 1 || !adds_bias_to_sums(product) || numbers->shape().rank() != 1 ||
      numbers->count() % weight.size(weight.channel_axis) != 0) {
    operands[weight.slot] = weights_.dequantized(r, weight, weights_.channel_codes(product, weight));
    return;
  }
  // The groups of a transposed convolution share the places on their weights' axis.
  const auto channels = static_cast<std::size_t>(weight.size(weight.channel_axis));
  const float data_scale = placement_.grid(*product.input(0)).scale;
  const std::vector<float> terms = to_floats(*numbers);
  std::vector<float> least_scales(channels);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (!std::isfinite(terms[i]))
      throw Fault(Code::bad_value, "the bias '{}' holds a NaN or an infinity, so it cannot be quantized",
                  bias->name());
    float& least = least_scales[i % channels];
    least = std::max(least, static_cast<float>(std::abs(terms[i]) / largest_bias / data_scale));
  }
  const ChannelCodes codes = weights_.channel_codes(product, weight, least_scales);
  operands[1] = weights_.dequantized(r, weight, codes);

  std::vector<float> scales;
  std::vector<std::int32_t> steps;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    scales.push_back(std::max(data_scale * codes.scales[i % channels], std::numeric_limits<float>::min()));
    steps.push_back(static_cast<std::int32_t>(std::lround(static_cast<double>(terms[i]) / scales.back())));
  }
  const Tensor scale = weights_.has_channel_scales() ? Tensor::list(scales) : Tensor::scalar(scales[0]);
  if (sum) later_biases_.insert_or_assign(sum, std::pair{Tensor::list(steps), scale});
  if (!sum) operands[2] = dequantized_bias(r, Tensor::list(steps), scale);
}

Outcome CalibratedForms::quantized(Rewriter& r, const Layer& layer, const Values& inputs) {
  const std::vector<Weight> weights = is_product(layer) ? weights_of(layer, inputs) : std::vector<Weight>{};
  const bool ends_product = std::ranges::any_of(
      layer.inputs(), [&](const Value* input) { return input && placement_.is_inner(*input); });
  Values operands = inputs;
  for (const std::size_t slot : data_slots(layer)) {
    const Value& original = *layer.input(slot);
    if (!weights.empty() && slot == weights[0].slot) {
      quantize_weights(r, layer, weights_.tied(weights[0]), operands);
    } else if (ends_product) {
      if (const auto bias = later_biases_.find(&layer);
          bias != later_biases_.end() && !placement_.is_inner(original))
        operands[slot] = dequantized_bias(r, bias->second.first, bias->second.second);
    } else if (!placement_.has_codes(original)) {
      operands[slot] = rounded(r, inputs[slot], placement_.grid(original));
    }
  }
  Values results = r.add_copy(layer, operands);
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    const Value* original = layer.output(slot);
    if (!original) continue;
    r.credit(*results[slot]->producer());
    if (placement_.has_codes(*original) && !placement_.is_inner(*original))
      results[slot] = rounded(r, results[slot], placement_.grid(*original));
  }
  return results;
}

}  // namespace strata::quantizing
