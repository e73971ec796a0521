#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

STRATA_ENUM(ReduceOp, sum, mean, min, max, prod, l1, l2, log_sum, log_sum_exp, sum_square);

/// `op` of the elements along the axes. Without axes it reduces all of them, or none if `skip_without_axes`.
struct Reduce {
  ReduceOp op{};
  bool keep_dims = true;
  bool skip_without_axes = false;
  STRATA_LAYER(Reduce, op, keep_dims, skip_without_axes);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, [axes]", .use = DataUse::along_axes, .operation = &op, .axes_input = 1};
  }
  [[nodiscard]] std::optional<Ints> working_axes(const Layer& layer) const;
};

/// The index of the minimum or maximum along an axis.
struct ArgReduce {
  ReduceOp op = ReduceOp::max;
  std::int64_t axis = 0;
  bool keep_dims = true;
  bool last_of_equals = false;
  STRATA_LAYER(ArgReduce, op, axis, keep_dims, last_of_equals);
  [[nodiscard]] LayerTraits traits() const {
    return {.use = DataUse::along_axes, .operation = &op, .axis = &axis};
  }
};

/// A running sum, product or `log_sum_exp` along an axis. If `exclusive`, each element is left out of its own
/// result.
struct Cumulative {
  ReduceOp op{};
  bool exclusive = false;
  bool reverse = false;
  STRATA_LAYER(Cumulative, op, exclusive, reverse);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, axis", .use = DataUse::along_axes, .operation = &op, .axes_input = 1};
  }
};

STRATA_ENUM(SoftmaxForm, soft, log, hard);
/// Whether the axes after `axis` are normalized together with it.
STRATA_ENUM(SoftmaxOver, one_axis, trailing_axes);

/// `exp(x) / sum(exp(x))`, or its logarithm, or 1 at the first maximum and 0 elsewhere.
struct Softmax {
  SoftmaxForm form = SoftmaxForm::soft;
  std::int64_t axis = -1;
  SoftmaxOver over = SoftmaxOver::one_axis;
  STRATA_LAYER(Softmax, form, axis, over);
  [[nodiscard]] LayerTraits traits() const {
    return {.use = over == SoftmaxOver::one_axis ? DataUse::along_axes : DataUse::general, .axis = &axis};
  }
};

}  // namespace strata
