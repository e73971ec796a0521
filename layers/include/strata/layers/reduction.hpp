#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(ReduceOp, sum, mean, min, max, prod, l1, l2, log_sum, log_sum_exp, sum_square);

/// Inputs: data, [axes]. Without axes it reduces all of them, or none if `skip_without_axes`.
struct Reduce {
  ReduceOp op{};
  bool keep_dims = true;
  bool skip_without_axes = false;
  STRATA_LAYER(Reduce, op, keep_dims, skip_without_axes);
};

/// The index of the minimum or maximum along an axis.
struct ArgReduce {
  ReduceOp op = ReduceOp::max;
  std::int64_t axis = 0;
  bool keep_dims = true;
  bool last_of_equals = false;
  STRATA_LAYER(ArgReduce, op, axis, keep_dims, last_of_equals);
};

/// A running sum or product. Inputs: data, axis.
struct Cumulative {
  ReduceOp op{};
  bool exclusive = false;
  bool reverse = false;
  STRATA_LAYER(Cumulative, op, exclusive, reverse);
};

STRATA_ENUM(SoftmaxForm, soft, log, hard);
/// Whether the axes after `axis` are normalized together with it.
STRATA_ENUM(SoftmaxOver, one_axis, trailing_axes);

struct Softmax {
  SoftmaxForm form = SoftmaxForm::soft;
  std::int64_t axis = -1;
  SoftmaxOver over = SoftmaxOver::one_axis;
  STRATA_LAYER(Softmax, form, axis, over);
};

}  // namespace strata
