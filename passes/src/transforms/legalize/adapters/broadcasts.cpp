// Operands that broadcast less.

#include <algorithm>

#include "strata/layers/linear.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/legalize/adapters/adapters.hpp"

namespace strata::adaptation {
namespace {

/// A larger constant is repeated during the run.
constexpr std::int64_t most_repeated_bytes = std::int64_t{1} << 20U;

/// How many of the last axes take no part, if the layer broadcasts its operands against each other.
std::optional<std::size_t> own_axes_of(const Layer& layer) {
  if (layer.inputs().size() < 2 || layer.as<Clip>()) return std::nullopt;
  if (layer.descriptor().traits().use == DataUse::elementwise) return 0;
  const auto* product = layer.as<MatMul>();
  const bool has_matrices = product && !product->transpose_batch_a && !product->transpose_batch_b &&
                            layer.inputs().size() == 2 && layer.input(0)->shape().rank() >= 2 &&
                            layer.input(1)->shape().rank() >= 2;
  return has_matrices ? std::optional<std::size_t>{2} : std::nullopt;
}

Operand repeated(const Site& at, const Operand& operand, const Dims& dims) {
  if (same_dims(operand.value()->shape(), dims)) return operand;
  const Tensor* tensor = readable_numbers(operand.value());
  if (tensor && constant_bytes({operand.dtype(), dims}) <= most_repeated_bytes)
    return at.constant(broadcast(*tensor, Shape{dims}.constants().value()));
  const Operand aligned = viewed(at, operand, aligned_dims(operand, dims.size()));
  return same_dims(aligned.value()->shape(), dims) ? aligned
                                                   : aligned.through(Expand{}, {operand.integers(dims)});
}

}  // namespace

Outcome with_operands_of_one_rank(const Site& at) {
  if (!own_axes_of(at.layer) && !at.layer.as<Expand>()) return no_match;
  std::vector<Operand> inputs = at.inputs();
  for (Operand& input : std::span{inputs}.first(at.layer.as<Expand>() ? 1 : inputs.size())) {
    if (input) input = viewed(at, input, aligned_dims(input, at.output().dims().size()));
  }
  return at.replace_by(at.layer.descriptor(), inputs);
}

/// Constants lose their leading axes of size 1.
Outcome with_lean_constants(const Site& at) {
  const auto own_axes = own_axes_of(at.layer);
  if (!own_axes) return no_match;
  std::vector<Operand> inputs = at.inputs();
  for (Operand& input : inputs) {
    if (!readable_numbers(input.value())) continue;
    Dims dims = input.dims();
    while (dims.size() > *own_axes && dims.front() == 1) dims.erase(dims.begin());
    input = viewed(at, input, dims);
  }
  const Outcome lean = at.replace_by(at.layer.descriptor(), inputs);
  return lean.values.empty() ? no_match : at.r.view(lean.values.front(), at.output().dims());
}

Outcome with_expanded_operands(const Site& at, bool expands_single_elements) {
  const auto own_axes = own_axes_of(at.layer);
  if (!own_axes) return no_match;
  std::vector<Operand> inputs = at.inputs();
  for (Operand& input : inputs) {
    if (!input || (!expands_single_elements && input.value()->shape().count() == 1)) continue;
    Dims dims = at.output().dims();
    const Dims own = input.dims();
    std::ranges::copy_backward(std::span{own}.last(*own_axes), dims.end());
    input = repeated(at, input, dims);
  }
  return at.replace_by(at.layer.descriptor(), inputs);
}

}  // namespace strata::adaptation
