#pragma once

#include <cmath>

#include "strata/graph/graph.hpp"

namespace strata::fusion {

/// Bounds on the elements of a value. Either end may be infinite.
struct MaskRange {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  /// No finite element is below this.
  double least_finite = -HUGE_VAL;

  [[nodiscard]] bool is_finite() const { return std::isfinite(low) && std::isfinite(high); }
};

/// Follows the value back through the few layers in which a mask is made of booleans, integers and constants.
[[nodiscard]] MaskRange range_of(const Value& mask);
/// The largest finite number of a dtype that fusions take.
[[nodiscard]] double largest_number(DataType dtype);

}  // namespace strata::fusion
