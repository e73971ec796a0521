#include "analysis/cost/amounts.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/passes/parameters.hpp"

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

/// Classical models keep their weights in attributes, and so may an unknown operator.
void add_tables(const Layer& layer, Total& parameters, Total& bytes) {
  const bool is_estimator = layer.descriptor().traits().fields_are_weights;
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
