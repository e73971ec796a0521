#pragma once

// What one scan of a constant tells of how large it is, and of how large a product with it can be.

#include <cmath>
#include <vector>

#include "strata/graph/tensor.hpp"

namespace strata::kernels {

/// The tensor as the matrix of a product. `gains` and `offsets` have an entry for each term of a sum.
struct Projection {
  std::size_t columns;
  /// Each row gives a sum, and not each column.
  bool sums_rows;
  std::vector<float> gains;
  std::vector<float> offsets;
};

struct Survey {
  /// Of the finite elements.
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  /// Of an even sample of them.
  double root_mean_square = 0;
  bool has_nan = false;
  bool has_positive_infinity = false;
  bool has_negative_infinity = false;
  /// For each sum of a projection: that of `(gain * weight)^2`, and that of `offset * |weight|`.
  std::vector<double> squares;
  std::vector<double> sizes;
};

/// For a dense tensor of numbers. It has the same bits for any threads and instructions.
[[nodiscard]] Survey survey(const Tensor& tensor, const Projection* projection = nullptr);

}  // namespace strata::kernels
