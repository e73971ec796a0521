#include "strata/passes/lower.hpp"

#include <algorithm>

#include "rewriting/literals.hpp"
#include "rewriting/rewrite.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"

namespace strata {
namespace {

using rewriting::List;
using rewriting::StepResult;
using rewriting::Steps;

bool is_positive(const Dim& dim) { return surely_at_least(dim, 1); }

/// One `Reshape`, if its target can be written down. A size that arises during the run is copied from the
/// same axis of the input (0), or is what is left (-1).
Steps reshape_to_list(const Value* data, const Shape& shape) {
  const auto is_plain = [](const Dim& dim) {
    return rewriting::are_in_input_dims({&dim, 1}) && surely_at_least(dim, 0);
  };
  if (!shape.has_rank()) return {};
  Dims target = shape.to_dims();
  if (std::ranges::all_of(target, is_plain))
    return {
        {Reshape{.allow_zero = !std::ranges::all_of(target, is_positive)}, {data, List{"shape", target}}}};

  std::size_t left_over = 0;
  bool may_be_empty = false;
  for (std::size_t axis = 0; axis < target.size(); ++axis) {
    if (is_plain(target[axis]) && is_positive(target[axis])) continue;
    const bool is_copy = axis < data->shape().rank() && data->shape()[axis] == target[axis];
    may_be_empty = may_be_empty || (is_copy && !is_positive(target[axis]));
    left_over += is_copy ? 0 : 1;
    target[axis] = is_copy ? 0 : -1;
  }
  // Beside a size of 0, nothing tells what is left.
  if (left_over > (may_be_empty ? 0 : 1)) return {};
  return {{Reshape{}, {data, List{"shape", target}}}};
}

/// These work the target out during the run.
Steps flatten_by_shape(const Value* data, std::int64_t axis) {
  const Reduce product{.op = ReduceOp::prod};
  return {{ShapeOf{.end = axis}, {data}},
          {ShapeOf{.start = axis}, {data}},
          {product, {StepResult{0}}},
          {product, {StepResult{1}}},
          {Concat{}, {StepResult{2}, StepResult{3}}},
          {Reshape{.allow_zero = true}, {data, StepResult{4}}}};
}

Steps move_ones_by_shape(const Layer& layer) {
  const auto axes = normalized_axes(layer);
  const Value* data = layer.input(0);
  if (!axes || !data->shape().has_rank()) return {};
  const bool expands = layer.as<ExpandDims>() != nullptr;
  const auto rank = std::ssize(data->shape().dims());
  Dims picks;  // From the input's dims, followed by a 1.
  for (std::int64_t axis = 0, next = 0; axis < rank + (expands ? std::ssize(*axes) : 0); ++axis) {
    if (std::ranges::find(*axes, axis) == axes->end()) {
      picks.emplace_back(expands ? next++ : axis);
    } else if (expands) {
      picks.emplace_back(rank);
    }
  }
  return {{ShapeOf{}, {data}},
          {Concat{}, {StepResult{0}, List{"one", {1}}}},
          {Gather{}, {StepResult{1}, List{"picks", picks}}},
          {Reshape{.allow_zero = true}, {data, StepResult{2}}}};
}

}  // namespace

Graph lower(const Graph& graph) {
  return rewriting::rewrite(graph, [](rewriting::Plan& plan) {
    for (const Layer* layer : plan.graph().layers()) {
      const auto* flatten = layer->as<Flatten>();
      if (!layer->output() || !(flatten || layer->as<ExpandDims>() || layer->as<Squeeze>())) continue;
      Steps steps = reshape_to_list(layer->input(0), layer->output()->shape());
      if (steps.empty())
        steps = flatten ? flatten_by_shape(layer->input(0), flatten->axis) : move_ones_by_shape(*layer);
      plan.replace(*layer, std::move(steps));
    }
  });
}

}  // namespace strata
