#include "strata/layers/operands.hpp"

#include "strata/layers/layers.hpp"

namespace strata {
namespace {

std::int64_t from_front(std::int64_t axis, const Value& value) {
  return axis < 0 ? axis + std::ssize(value.shape().dims()) : axis;
}

bool is_single(const Value& parameter) { return parameter.shape().count() == 1; }

/// Of a `Quantize` or `Dequantize`.
template <class Conversion>
Quantization stated_quantization(const Layer& layer, const Conversion& conversion) {
  Quantization found{layer.input(1), layer.input(2)};
  if (!found.scale || is_single(*found.scale)) return found;
  found.axis = from_front(conversion.axis, *layer.input(0));
  found.block_size = conversion.block_size;
  return found;
}

/// The axis that a list of scales runs along: one that the operation does not sum over.
std::int64_t axis_of_list(const Layer& layer, std::size_t slot) {
  const auto of_product = [&](const auto& product) {
    if (slot == 0) return product.transpose_a ? -1 : -2;
    return slot == 1 && product.transpose_b ? -2 : -1;
  };
  if (const auto* product = operation_of<MatMul>(layer)) return of_product(*product);
  if (const auto* product = operation_of<Gemm>(layer)) return of_product(*product);
  if (operation_of<TransposedConvolution>(layer)) return slot == 1 ? 1 : 0;
  return operation_of<Convolution>(layer) || operation_of<Recurrent>(layer) ? 0 : -1;
}

std::optional<Quantization> operand_quantization(const Layer& layer, std::size_t slot, std::size_t first) {
  Quantization found{layer.input(first), layer.input(first + 1)};
  if (!found.scale && !found.zero_point) return std::nullopt;
  for (const Value* parameter : {found.scale, found.zero_point}) {
    if (parameter && parameter->shape().rank() == 1 && !is_single(*parameter))
      found.axis = from_front(axis_of_list(layer, slot), *layer.input(slot));
  }
  return found;
}

/// How many operands a `Quantized` layer has; nothing for other kinds.
std::optional<std::size_t> wrapped_operands(const Layer& layer) {
  const LayerTraits traits = layer.descriptor().traits();
  return traits.operands.listed().empty() ? std::nullopt : traits.quantized_operands;
}

/// Whether the layer's result holds codes of this input.
bool passes_codes(const Layer& layer, std::size_t slot) {
  const auto* pooling = layer.as<Pooling>();
  const auto* resize = layer.as<Resize>();
  const bool takes_first =
      layer.descriptor().traits().use == DataUse::view || layer.as<Transpose>() || layer.as<Slice>() ||
      layer.as<Split>() || layer.as<Pad>() || layer.as<Gather>() || layer.as<Expand>() || layer.as<Tile>() ||
      layer.as<DepthToSpace>() || layer.as<SpaceToDepth>() || layer.as<Clip>() ||
      (pooling && pooling->op == PoolOp::max) || (resize && resize->mode == Interpolation::nearest);
  return (layer.as<Concat>() || (takes_first && slot == 0)) && layer.output();
}

std::optional<Quantization> unless_listed(std::optional<Quantization> found) {
  return found && found->axis ? std::nullopt : found;
}

/// `visits_left` keeps the time of a question constant.
std::optional<Quantization> as_made(const Value& codes, int& visits_left) {
  const Layer* maker = codes.producer();
  if (!maker || --visits_left < 0) return std::nullopt;
  if (passes_codes(*maker, 0) && maker->input(0)->dtype() == codes.dtype())
    return unless_listed(as_made(*maker->input(0), visits_left));
  return maker->output() == &codes ? quantization_of_result(*maker) : std::nullopt;
}

std::optional<Quantization> as_read(const Value& codes, int& visits_left) {
  for (const Layer* reader : codes.consumers()) {
    if (--visits_left < 0) break;
    const auto slot =
        static_cast<std::size_t>(std::ranges::find(reader->inputs(), &codes) - reader->inputs().begin());
    const auto found = passes_codes(*reader, slot) ? unless_listed(as_read(*reader->output(), visits_left))
                                                   : quantization_of(*reader, slot);
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Quantization> quantization_of(const Value& value) {
  constexpr int most_visits = 256;
  int visits_left = most_visits;
  if (const auto found = as_made(value, visits_left)) return found;
  visits_left = most_visits;
  return as_read(value, visits_left);
}

std::optional<Quantization> quantization_of(const Layer& layer, std::size_t slot) {
  if (!layer.input(slot)) return std::nullopt;
  if (const auto* conversion = layer.as<Dequantize>(); conversion && slot == 0)
    return stated_quantization(layer, *conversion);
  if (const auto* product = layer.as<BlockQuantizedMatMul>(); product && slot == 1)
    return Quantization{layer.input(2), layer.input(3), 0, product->block_size};
  if (const auto* gather = layer.as<BlockQuantizedGather>(); gather && slot == 0) {
    return Quantization{layer.input(2), layer.input(3), from_front(gather->quantize_axis, *layer.input(0)),
                        gather->block_size};
  }
  const std::size_t operands = wrapped_operands(layer).value_or(0);
  return slot < operands ? operand_quantization(layer, slot, operands + 2 * slot) : std::nullopt;
}

std::optional<Quantization> quantization_of(const Layer& layer, std::string_view slot) {
  const LayerTraits traits = layer.descriptor().traits();
  const auto found = (wrapped_operands(layer) ? traits.operands : traits.inputs).find(slot);
  if (!found) throw std::out_of_range(text("{} has no input named '{}'", layer.kind(), slot));
  return quantization_of(layer, *found);
}

std::optional<Quantization> quantization_of_result(const Layer& layer) {
  if (const auto* conversion = layer.as<Quantize>()) return stated_quantization(layer, *conversion);
  const auto operands = wrapped_operands(layer);
  if (!operands || !layer.input(3 * *operands)) return std::nullopt;
  return Quantization{layer.input(3 * *operands), layer.input(3 * *operands + 1)};
}

}  // namespace strata
