#include "strata/passes/lower.hpp"

#include <algorithm>

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/support/literals.hpp"

namespace strata {
namespace {

using rewriting::add_list;

bool is_positive(const Dim& dim) { return surely_at_least(dim, 1); }

/// One `Reshape`, if its target can be written down. A size that arises during the run is copied from the
/// same axis of the input (0), or is what is left (-1).
const Value* reshape_to_list(Rewriter& r, const Value* data, const Shape& shape) {
  const auto is_plain = [](const Dim& dim) {
    return rewriting::are_in_input_dims({&dim, 1}) && surely_at_least(dim, 0);
  };
  if (!shape.has_rank()) return nullptr;
  Dims target = shape.to_dims();
  if (std::ranges::all_of(target, is_plain))
    return r.add(Reshape{.allow_zero = !std::ranges::all_of(target, is_positive)},
                 {data, add_list(r, target)});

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
  if (left_over > (may_be_empty ? 0 : 1)) return nullptr;
  return r.add(Reshape{}, {data, add_list(r, target)});
}

/// These work the target out during the run.
const Value* flatten_by_shape(Rewriter& r, const Value* data, std::int64_t axis) {
  const Reduce product{.op = ReduceOp::prod};
  const Value* before = r.add(ShapeOf{.end = axis}, {data});
  const Value* after = r.add(ShapeOf{.start = axis}, {data});
  const Value* target = r.add(Concat{}, {r.add(product, {before}), r.add(product, {after})});
  return r.add(Reshape{.allow_zero = true}, {data, target});
}

const Value* move_ones_by_shape(Rewriter& r, const Layer& layer) {
  const auto axes = normalized_axes(layer);
  const Value* data = layer.input(0);
  if (!axes || !data->shape().has_rank()) return nullptr;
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
  const Value* sizes = r.add(Concat{}, {r.add(ShapeOf{}, {data}), add_list(r, {1})});
  return r.add(Reshape{.allow_zero = true}, {data, r.add(Gather{}, {sizes, add_list(r, picks)})});
}

Outcome as_reshape(Rewriter& r, const Layer& root) {
  const Value* result = reshape_to_list(r, root.input(0), root.output()->shape());
  const auto* flatten = root.as<Flatten>();
  if (!result)
    result = flatten ? flatten_by_shape(r, root.input(0), flatten->axis) : move_ones_by_shape(r, root);
  return result ? result : no_match;
}

}  // namespace

Graph lower(const Graph& graph) {
  const std::vector<Pattern> patterns{on<Flatten>("lower", as_reshape), on<ExpandDims>("lower", as_reshape),
                                      on<Squeeze>("lower", as_reshape)};
  return rewrite(graph, patterns, {.merge = false, .preserve = true, .most_sweeps = 1});
}

}  // namespace strata
