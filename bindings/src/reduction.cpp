#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_reduce(Binder& op, Reduce& layer) {
  op.attribute("keepdims", layer.keep_dims, OtherNumbers::are_false);
  op.attribute("noop_with_empty_axes", layer.skip_without_axes, OtherNumbers::are_false);
  op.input_or_attribute(1, "axes");
}

void bind_arg_reduce(Binder& op, ArgReduce& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("keepdims", layer.keep_dims, OtherNumbers::are_false);
  op.attribute("select_last_index", layer.last_of_equals);
}

void bind_cumulative(Binder& op, Cumulative& layer) {
  op.attribute("exclusive", layer.exclusive);
  op.attribute("reverse", layer.reverse);
}

void bind_log_cum_sum_exp(Binder& op, Cumulative& layer) {
  op.implies(layer.op, ReduceOp::log_sum_exp);
  op.input_or_attribute(1, "axis", {.absent = Tensor::scalar<std::int64_t>(0)});
}

void bind_softmax(Binder& op, Softmax& layer) {
  op.attribute("axis", layer.axis);
  // Before opset 13, `axis` and every axis after it were normalized together.
  op.implies(layer.over, op.opset() < 13 ? SoftmaxOver::trailing_axes : SoftmaxOver::one_axis);
}

}  // namespace

std::span<const Row> reduction_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::l1>>("ReduceL1"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::l2>>("ReduceL2"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::log_sum>>("ReduceLogSum"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::log_sum_exp>>("ReduceLogSumExp"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::max>>("ReduceMax"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::mean>>("ReduceMean"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::min>>("ReduceMin"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::prod>>("ReduceProd"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::sum>>("ReduceSum"),
      row<bind_reduce, fixed<&Reduce::op, ReduceOp::sum_square>>("ReduceSumSquare"),
      row<bind_arg_reduce, fixed<&ArgReduce::op, ReduceOp::max>>("ArgMax"),
      row<bind_arg_reduce, fixed<&ArgReduce::op, ReduceOp::min>>("ArgMin"),
      row<bind_cumulative, fixed<&Cumulative::op, ReduceOp::prod>>("CumProd"),
      row<bind_cumulative, fixed<&Cumulative::op, ReduceOp::sum>>("CumSum"),
      row<bind_log_cum_sum_exp>("LogCumSumExp"),
      row<bind_softmax, fixed<&Softmax::form, SoftmaxForm::hard>>("Hardmax"),
      row<bind_softmax, fixed<&Softmax::form, SoftmaxForm::log>>("LogSoftmax"),
      row<bind_softmax, fixed<&Softmax::form, SoftmaxForm::soft>>("Softmax"),
  });
  return rows;
}

}  // namespace strata::bindings
