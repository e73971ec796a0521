#include "cpu_backend/run.hpp"

#include "cpu_backend/grid.hpp"
#include "strata/layers/resolved.hpp"

namespace cpu {
namespace {

using namespace strata;

/// The size of each named input dim, checked against all that the graph needs.
Sizes sizes_of(const Graph& graph, const std::vector<Tensor>& tensors) {
  if (tensors.size() != graph.inputs().size())
    throw std::invalid_argument(text("the graph has {} inputs", graph.inputs().size()));
  Sizes sizes;
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    const Value& input = *graph.inputs()[i];
    const Ints given = tensors[i].shape().constants().value();
    for (std::size_t axis = 0; axis < std::min(given.size(), input.shape().rank()); ++axis) {
      for (const Symbol* symbol : input.shape()[axis].symbols()) sizes.emplace(symbol->name, given[axis]);
    }
    if (tensors[i].dtype() != input.dtype() || given.size() != input.shape().rank() ||
        evaluate(input.shape().dims(), sizes) != given)
      throw std::invalid_argument(text("{} is given a {}", input, tensors[i].type()));
  }
  for (const Requirement& requirement : graph.requirements()) {
    if (!requirement.condition.evaluate(sizes).value_or(true))
      throw std::invalid_argument(text("{} needs {}", requirement.location, requirement.condition));
  }
  return sizes;
}

Tensor evaluate_formula(const Value& formula, const Sizes& sizes) {
  if (formula.dtype() != DataType::int64) throw Unsupported(text("the formula {} is not int64", formula));
  return Tensor::of(formula.shape(), evaluate(*known_integers(&formula), sizes));
}

}  // namespace

std::vector<Tensor> run(const Graph& graph, const Backend& backend, const std::vector<Tensor>& inputs) {
  const Sizes sizes = sizes_of(graph, inputs);
  Workload::Slots tensors(graph.values().size());
  for (const Value* value : graph.values()) {
    if (value->role() == Role::constant) tensors[value->index()] = *value->tensor();
    if (value->role() == Role::formula) tensors[value->index()] = evaluate_formula(*value, sizes);
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) tensors[graph.inputs()[i]->index()] = inputs[i];

  for (const Layer* layer : graph.layers()) {
    Workload::Slots operands;
    for (const Value* input : layer->inputs())
      operands.push_back(input ? tensors[input->index()] : std::nullopt);
    const Workload::Slots results = backend.create_workload(*layer)->run(operands, sizes);
    for (std::size_t slot = 0; slot < results.size(); ++slot) {
      if (const Value* output = layer->output(slot)) tensors[output->index()] = results[slot];
    }
  }
  std::vector<Tensor> outputs;
  for (const Value* output : graph.outputs()) outputs.push_back(tensors[output->index()].value());
  return outputs;
}

}  // namespace cpu
