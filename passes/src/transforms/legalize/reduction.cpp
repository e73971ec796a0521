// Layers that work along axes.

#include <algorithm>

#include "strata/layers/reshaping.hpp"
#include "strata/layers/signal.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

/// Each element is reduced by itself.
Operand reduced_over_nothing(const Operand& x, ReduceOp op) {
  switch (op) {
    case ReduceOp::l1:
    case ReduceOp::l2: return x.apply(UnaryOp::abs);
    case ReduceOp::log_sum: return x.apply(UnaryOp::log);
    case ReduceOp::sum_square: return x * x;
    default: return x;
  }
}

Outcome decompose_reduce(const Site& at, const Reduce& layer) {
  const Operand x = at.input(0);
  if (x.dtype() == DataType::boolean)
    return x.cast(DataType::uint8).through(layer, {at.input(1)}).cast(x.dtype());
  const Dim count = at.input(1) ? at.layer.input(1)->shape().count() : 0;
  const Reduce plain{layer.op, layer.keep_dims};
  if (count == 0)
    return layer.skip_without_axes ? reduced_over_nothing(x, layer.op) : at.replace_by(plain, {x});
  return surely_at_least(count, 1) ? at.replace_by(plain) : no_match;
}

Outcome decompose_arg_reduce(const Site& at, const ArgReduce& layer) {
  if (!layer.last_of_equals) return no_match;
  ArgReduce first = layer;
  first.last_of_equals = false;
  const Operand x = at.input(0);
  return x.integer(x.dim(layer.axis) - 1) - x.slice(layer.axis, -1, -open_end, -1).through(first);
}

Outcome decompose_softmax(const Site& at, const Softmax& layer) {
  const auto& [form, axis, over] = layer;
  const Operand x = at.input(0);
  // Along the last axis the two forms are one, so the target's own will do.
  const std::int64_t last = x.value()->shape().has_rank() ? x.rank() - 1 : -1;
  const SoftmaxOver other =
      over == SoftmaxOver::one_axis ? SoftmaxOver::trailing_axes : SoftmaxOver::one_axis;
  const SoftmaxOver wanted = at.supports(Softmax{form, last, over}, {x}) ? over : other;
  if (!at.supports(Softmax{form, last, wanted}, {x})) return no_match;
  const auto is_one = [&](std::int64_t later) { return x.dim(later) == 1; };
  const bool is_last = axis == -1 || (x.value()->shape().has_rank() &&
                                      std::ranges::all_of(counting(x.axis(axis) + 1, x.rank()), is_one));
  if (is_last) return at.replace_by(Softmax{form, axis, wanted});
  const Softmax of_last_axis{form, -1, wanted};
  if (over == SoftmaxOver::one_axis) return x.move_axis(axis, -1).through(of_last_axis).move_axis(-1, axis);
  const Operand rows = x.through(Flatten{axis}).through(of_last_axis);
  return rows.through(Reshape{.allow_zero = true}, {x.through(ShapeOf{})});
}

/// The default axis was another in older operators.
Outcome decompose_dft(const Site& at, const Dft& layer) {
  const Operand x = at.input(0);
  return at.input(2) ? no_match : at.replace_by(layer, {x, at.input(1), x.integer(x.axis(-2))});
}

/// Hamming's window has no parameters in older operators. Hann's is `0.5 - 0.5 * cos(angle)`.
Outcome decompose_taper(const Site& at, const Taper& layer) {
  const auto& [form, periodic, dtype, alpha, beta] = layer;
  if (form != TaperForm::hamming) return no_match;
  const DataType precise = dtype == DataType::float64 ? dtype : DataType::float32;
  return (at.input(0).through(Taper{TaperForm::hann, periodic, precise}) * (2.0 * beta) +
          (double{alpha} - beta))
      .cast(dtype);
}

}  // namespace

std::span<const Rule> reduction_rules() {
  static constexpr std::array all{rule<decompose_reduce>(), rule<decompose_arg_reduce>(),
                                  rule<decompose_softmax>(), rule<decompose_dft>(), rule<decompose_taper>()};
  return all;
}

}  // namespace strata::decomposition
