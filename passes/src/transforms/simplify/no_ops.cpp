// Layers that give back what they are given.

#include "strata/layers/elementwise.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

Outcome idle_dropout(Rewriter& r, const Layer& root) {
  if (!is_pure(root)) return r.decline("it may be in training");
  if (r.readers(root.output(1)) > 0) return r.decline("its mask is read");
  return root.input(0);
}

/// A cast or a repetition that changes neither dtype nor shape.
Outcome same_type(Rewriter& /*r*/, const Layer& root) {
  const Value& from = *root.input(0);
  const Value& to = *root.output();
  const bool is_same = root.as<Cast>() ? from.dtype() == to.dtype() && from.dtype() != DataType::undefined
                                       : same_dims(from.shape(), to.shape());
  return is_same ? &from : no_match;
}

/// A join or a sum of one, a split into one, or a clip without bounds.
Outcome lone_operand(Rewriter& /*r*/, const Layer& root) {
  const auto is_omitted = [](const Value* input) { return input == nullptr; };
  const bool is_alone = root.as<Split>() ? root.outputs().size() == 1
                                         : std::ranges::all_of(root.inputs().subspan(1), is_omitted);
  // A clip without bounds still makes the largest finite number of an infinity.
  return is_alone && (!root.as<Clip>() || is_integer(root.input(0)->dtype())) ? root.input(0) : no_match;
}

Outcome idle_pad(Rewriter& /*r*/, const Layer& root) {
  return is_all(root.input(1), 0) ? root.input(0) : no_match;
}

/// Indices that run through the whole axis, in order, only give it their shape.
Outcome idle_gather(Rewriter& r, const Layer& root) {
  const Tensor* indices = readable_numbers(root.input(1));
  const auto axis = indices ? only_axis(root) : std::nullopt;
  if (!axis || root.input(0)->shape()[*axis] != indices->count()) return no_match;
  const std::int64_t count = indices->count();
  for (std::int64_t place = 0; const std::int64_t index : numbers_of<std::int64_t>(*indices)) {
    if (index != place && index != place - count) return no_match;
    ++place;
  }
  const ViewPlan view{r, root.input(0)->shape(), root.output()->shape().to_dims()};
  return view.cost() <= 1 ? view.add(root.input(0)) : no_match;
}

/// The sum, mean, extreme or product of one element is that element.
Outcome idle_reduce(Rewriter& r, const Layer& root) {
  using enum ReduceOp;
  const ReduceOp op = root.as<Reduce>()->op;
  const Shape& shape = root.input(0)->shape();
  if ((op != sum && op != mean && op != min && op != max && op != prod) ||
      std::ranges::none_of(shape, is_one))
    return no_match;
  const auto axes = normalized_axes(root);
  const auto has_one = [&](std::int64_t axis) { return shape[static_cast<std::size_t>(axis)] == 1; };
  if (!axes || !std::ranges::all_of(*axes, has_one)) return no_match;
  return r.view(root.input(0), root.output()->shape().to_dims());
}

/// f(f(x)) is x for a negation, and f(x) for a function that leaves its own results alone.
Outcome repeated_function(Rewriter& /*r*/, const Layer& root) {
  using enum UnaryOp;
  const UnaryOp op = root.as<Unary>()->op;
  const Layer* inner = made_by<Unary>(root.input(0));
  if (!inner || inner->as<Unary>()->op != op) return no_match;
  if (op == neg || op == logical_not || op == bitwise_not) return inner->input(0);
  const bool is_settled = op == abs || op == relu || op == floor || op == ceil || op == round || op == sign;
  return is_settled ? root.input(0) : no_match;
}

}  // namespace

Patterns no_op_rewrites() {
  return {
      on<Dropout>("no-ops", idle_dropout),
      on<Cast, Expand, Tile>("no-ops", same_type),
      on<Concat, Variadic, Split, Clip>("no-ops", lone_operand),
      on<Pad>("no-ops", idle_pad),
      on<Gather>("no-ops", idle_gather),
      on<Reduce>("no-ops", idle_reduce),
      on<Unary>("no-ops", repeated_function),
  };
}

}  // namespace strata::rewriting
