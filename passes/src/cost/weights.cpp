#include "cost/amounts.hpp"
#include "strata/layers/estimators.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/layers/resampling.hpp"

namespace strata::costs {
namespace {

Dim stored_bytes(const Tensor& tensor) {
  if (const SparseParts* sparse = tensor.sparse())
    return stored_bytes(sparse->values) + stored_bytes(sparse->indices);
  if (tensor.dtype() != DataType::string) return tensor.type().byte_size();
  Dim bytes = 0;
  for (const std::string& each : tensor.strings()) bytes = bytes + std::ssize(each);
  return bytes;
}

/// Wider integers are shapes and indices, except as the bias of a quantized layer.
bool holds_weights(DataType dtype) {
  return is_floating(dtype) || (is_integer(dtype) && bit_width(dtype) <= 16);
}

/// The number of operands of a `Quantized` layer, whose other inputs are scales and zero points.
std::optional<std::size_t> quantized_operands(const Layer& layer) {
  if (layer.as<Dequantize>() || layer.as<Quantize>()) return 1;
  if (!layer.kind().starts_with(quantized_prefix)) return std::nullopt;
  for (const Field& field : layer.descriptor().fields()) {
    const auto* number = std::get_if<std::int64_t>(&field.value);
    if (number && field.name == "operands") return static_cast<std::size_t>(*number);
  }
  return std::nullopt;
}

/// How many parameters a layer sees in the constant at `slot`.
Dim parameters_at(const Layer& layer, std::size_t slot, const Tensor& tensor) {
  const std::int64_t elements = tensor.sparse() ? tensor.sparse()->values.count() : tensor.count();
  const auto unpacked = [&](std::int64_t bits) { return floor_div(stored_bytes(tensor) * 8, bits); };
  if (tensor.shape().rank() == 0 || layer.as<Resize>() || layer.as<Fill>()) return 0;
  if (const auto operands = quantized_operands(layer))
    return slot < *operands && tensor.dtype() != DataType::int64 ? elements : 0;
  if (const auto* product = layer.as<BlockQuantizedMatMul>()) {
    if (slot == 1) return Dim{product->depth} * product->columns;
    if (slot >= 2 && slot <= 4) return 0;
  }
  if (const auto* gather = layer.as<BlockQuantizedGather>()) return slot == 0 ? unpacked(gather->bits) : 0;
  if (const auto* mixture = layer.as<MixtureOfExperts>(); mixture && mixture->weight_bits) {
    // Each matrix is followed by its scales and its bias.
    for (const std::size_t matrix : expert_weight_slots(*mixture)) {
      if (slot == matrix) return unpacked(*mixture->weight_bits);
      if (slot == matrix + 2) return elements;
    }
    return 0;
  }
  return holds_weights(tensor.dtype()) ? elements : 0;
}

/// Classical models keep their weights in attributes, and so may an unknown operator.
void add_tables(const Layer& layer, Total& parameters, Total& bytes) {
  const bool is_estimator = layer.as<LinearModel>() || layer.as<SupportVectorMachine>() ||
                            layer.as<TreeTables>() || layer.as<TreeEnsemble>();
  if (!is_estimator && !layer.as<Opaque>()) return;
  const auto add = [&](DataType dtype, const Dim& count, const Dim& size) {
    if (is_floating(dtype)) parameters.value = parameters.value + count;
    bytes.value = bytes.value + size;
  };
  for (const Field& field : layer.descriptor().fields()) {
    if (const auto* tensor = std::get_if<Tensor>(&field.value))
      add(tensor->dtype(), tensor->count(), stored_bytes(*tensor));
    if (!is_estimator) continue;
    if (const auto* floats = std::get_if<Floats>(&field.value))
      add(DataType::float32, std::ssize(*floats), std::ssize(*floats) * 4);
    if (const auto* ints = std::get_if<Ints>(&field.value))
      add(DataType::int64, std::ssize(*ints), std::ssize(*ints) * 8);
  }
}

}  // namespace

void add_weights(const Graph& graph, Total& parameters, Total& bytes) {
  // A constant that several layers share counts once.
  Dims seen(graph.values().size(), 0);
  for (const Layer* layer : graph.layers()) {
    for (std::size_t slot = 0; slot < layer->inputs().size(); ++slot) {
      const Value* input = layer->input(slot);
      if (input && input->tensor())
        seen[input->index()] = max(seen[input->index()], parameters_at(*layer, slot, *input->tensor()));
    }
    add_tables(*layer, parameters, bytes);
    for (const Graph& subgraph : layer->subgraphs()) add_weights(subgraph, parameters, bytes);
  }
  for (const Value* value : graph.values()) {
    if (!value->tensor()) continue;
    parameters.value = parameters.value + seen[value->index()];
    bytes.value = bytes.value + stored_bytes(*value->tensor());
  }
}

}  // namespace strata::costs
