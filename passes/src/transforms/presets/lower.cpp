#include <algorithm>

#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/formulas.hpp"
#include "strata/passes/views.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/literals.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace {

using rewriting::add_list;

/// An opset in which every view is a `Reshape`.
class OnlyReshapes final : public OpsetTarget {
 public:
  using OpsetTarget::OpsetTarget;

  [[nodiscard]] Support supports(const Layer& layer) const override {
    const bool is_lowered = layer.as<Flatten>() || layer.as<ExpandDims>() || layer.as<Squeeze>();
    return is_lowered ? Support::no("lowering leaves no {}", layer.kind()) : OpsetTarget::supports(layer);
  }
};

// These two work the target out during the run.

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
  const Value* data = root.input(0);
  if (const Shape& shape = root.output()->shape(); shape.has_rank()) {
    const Dims target = shape.to_dims();
    const auto is_plain = [](const Dim& dim) {
      return rewriting::can_be_formula(dim) && surely_at_least(dim, 0);
    };
    if (std::ranges::all_of(target, is_plain)) {
      const bool allow_zero = std::ranges::any_of(target, [&](const Dim& dim) { return r.may_be_zero(dim); });
      return r.add(Reshape{.allow_zero = allow_zero}, {data, add_list(r, target)});
    }
    if (const ViewPlan plan{r, data->shape(), target, {}, ViewPlan::Using::reshape};
        plan.is_fixed() && plan.cost() > 0)
      return plan.add(data);
  }
  const auto* flatten = root.as<Flatten>();
  const Value* result = flatten ? flatten_by_shape(r, data, flatten->axis) : move_ones_by_shape(r, root);
  return result ? result : no_match;
}

Graph lowered(const Graph& graph, Context& context) {
  using namespace rewriting;
  Graph result = context.rewrite(graph, {on<Flatten, ExpandDims, Squeeze>("lower", as_reshape)},
                                 {.merge = false, .preserve = true, .most_sweeps = 1});
  if (!context.options().simplify) return typed_like(graph, std::move(result));
  // The new reshapes may join their neighbours, and share the computation of their sizes.
  const OnlyReshapes target{result, context.options().opset};
  return context.rewrite(
      result, joined({{formulas_to_layers()}, constant_rewrites(), move_rewrites(), {size_computations()}}),
      {.target = &target});
}

}  // namespace

Pass lower_pass() { return {"lower", lowered}; }

}  // namespace strata
