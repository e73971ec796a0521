#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// The indices of the elements that are not zero, as [rank, count].
struct NonZero {
  STRATA_LAYER(NonZero);
};

/// Keeps the slices where a condition holds; without an axis, the elements. Inputs: data, condition.
struct Compress {
  std::optional<std::int64_t> axis{};
  STRATA_LAYER(Compress, axis);
};

/// Outputs: values, [first indices], [inverse indices], [counts].
struct Unique {
  std::optional<std::int64_t> axis{};
  bool sorted = true;
  STRATA_LAYER(Unique, axis, sorted);
};

/// Inputs: data, k. Outputs: values, indices.
struct TopK {
  std::int64_t axis = -1;
  bool largest = true;
  bool sorted = true;
  STRATA_LAYER(TopK, axis, largest, sorted);
};

/// Inputs: boxes, scores, [most boxes per class], [overlap threshold], [score threshold].
struct NonMaxSuppression {
  bool center_point_box = false;
  STRATA_LAYER(NonMaxSuppression, center_point_box);
};

}  // namespace strata
