#pragma once

#include <atomic>

#include "strata/graph/tensor.hpp"

namespace strata::detail {

/// What the kernels remember of a tensor, so that a thousand layers that read it do not scan it a thousand
/// times. No result depends on it.
struct TensorMemo {
  /// Set after the three that follow.
  std::atomic<bool> has_extremes;
  std::atomic<bool> has_nan;
  std::atomic<double> least;
  std::atomic<double> greatest;
  /// How often much of it was read for the sake of a little.
  std::atomic<unsigned> wasteful_reads;
};

/// All copies of a tensor share it.
[[nodiscard]] TensorMemo& memo_of(const Tensor& tensor);

}  // namespace strata::detail
