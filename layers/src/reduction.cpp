#include "strata/layers/reduction.hpp"

#include <bitset>

#include "support/arithmetic.hpp"
#include "support/checks.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

std::optional<BinaryOp> pairwise(ReduceOp op) {
  switch (op) {
    case ReduceOp::sum: return BinaryOp::add;
    case ReduceOp::prod: return BinaryOp::mul;
    case ReduceOp::min: return BinaryOp::min;
    case ReduceOp::max: return BinaryOp::max;
    default: return std::nullopt;
  }
}

/// The reduction of each prefix of the input's elements.
/// Float sums depend on their order, so they are left out.
Elements running(Inference& in, ReduceOp op) {
  const auto combine = pairwise(op);
  const bool is_exact =
      !is_floating(in.dtype(0)) || op == ReduceOp::min || op == ReduceOp::max || in.shape(0).count() == 2;
  const Contents contents = combine && is_exact ? contents_if_any(in, 0) : Contents{};
  if (!combine || !contents.elements()) return {};
  Elements totals = *contents.elements();
  for (std::size_t i = 1; i < totals.size(); ++i)
    totals[i] = compute(in, *combine, totals[i - 1], totals[i], in.dtype(0));
  return totals;
}

Contents reduce_to_one(Inference& in, ReduceOp op) {
  if (const Elements totals = running(in, op); !totals.empty()) return Elements{totals.back()};
  const auto extent = is_integer(in.dtype(0)) ? contents_if_any(in, 0).extent() : std::nullopt;
  if (!extent || !extent->is_tight || !is_empty(in.shape(0)).is_false()) return {};
  if (op == ReduceOp::sum && extent->least == extent->greatest) {
    return Elements{compute(in, BinaryOp::mul, extent->least, in.shape(0).count(), in.dtype(0))};
  }
  return op == ReduceOp::min   ? Elements{extent->least}
         : op == ReduceOp::max ? Elements{extent->greatest}
                               : Contents{};
}

Type reduced_type(const Inference& in, DataType dtype, const Ints& axes, bool keep_dims) {
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) return {dtype, axes.empty() && !keep_dims ? Shape::scalar() : Shape{}};
  std::bitset<limits::rank> reduced;
  for (const std::int64_t axis : axes) reduced.set(in.axis(axis, shape.rank()));
  Dims dims;
  dims.reserve(shape.rank());
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    if (!axes.empty() && !reduced[axis]) {
      dims.push_back(shape[axis]);
    } else if (keep_dims) {
      dims.emplace_back(1);
    }
  }
  return {dtype, std::move(dims), keep_dims ? in.type(0).layout() : Layout::unspecified};
}

/// With axes that are not known, a dim that stays is the input's or 1.
Shape reduced_somewhere(const Shape& shape, bool keep_dims) {
  if (!keep_dims || !shape.has_rank()) return {};
  Dims dims;
  for (const Dim& dim : shape) dims.push_back(dim == 1 ? dim : Dim{});
  return dims;
}

}  // namespace

void Reduce::infer(Inference& in) const {
  const auto axes = in.has_input(1) ? in.constants(1) : Ints{};
  if (!axes) {
    const bool drops_one = !keep_dims && in.shape(1).count() == 1 && in.shape(0).rank() > 0;
    return in.set_output(
        0, in.dtype(0),
        drops_one ? Shape::of_rank(in.shape(0).rank() - 1) : reduced_somewhere(in.shape(0), keep_dims));
  }
  if (axes->empty() && skip_without_axes) return in.set_output(0, tensor_like(in, 0));
  const Type type = reduced_type(in, in.dtype(0), *axes, keep_dims);
  in.set_output(0, type,
                in.has_contents(0) && type.shape().count() == 1 ? reduce_to_one(in, op) : Contents{});
}

void ArgReduce::infer(Inference& in) const {
  check_op(in, op, ReduceOp::min, ReduceOp::max);
  in.set_output(0, reduced_type(in, DataType::int64, {axis}, keep_dims));
}

void Cumulative::infer(Inference& in) const {
  if (op != ReduceOp::log_sum_exp) check_op(in, op, ReduceOp::sum, ReduceOp::prod);
  if (const auto axis = in.integer(1).constant()) check_axis(in, *axis);
  const bool is_plain_list = in.shape(0).rank() == 1 && !exclusive && !reverse && op != ReduceOp::log_sum_exp;
  in.set_output(0, tensor_like(in, 0), is_plain_list ? running(in, op) : Contents{});
}

void Softmax::infer(Inference& in) const {
  check_axis(in, axis);
  in.set_output(0, tensor_like(in, 0));
}

}  // namespace strata
