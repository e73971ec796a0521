#pragma once

#include <cmath>

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// Bounds on the elements of a value. Either end may be infinite.
struct ValueRange {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  /// No finite element is below this.
  double least_finite = -HUGE_VAL;
  /// Each element is an integer.
  bool is_whole = false;
  /// The layer that makes the value may have overflowed its integer dtype.
  bool may_wrap = false;
  /// It holds only if sizes fit in int32.
  bool rests_on_sizes = false;

  [[nodiscard]] bool is_finite() const { return std::isfinite(low) && std::isfinite(high); }
  /// Whether the elements are integers that the dtype holds exactly.
  [[nodiscard]] bool fits(DataType dtype) const;
};

/// What a rewrite assumes if it uses a range that `rests_on_sizes`.
inline constexpr std::string_view sizes_fit_int32 = "sizes that are held as int32 fit in it";

/// Follows the value back, through a bounded number of layers, to booleans, constants, sizes and indices.
/// With the rewriter it also knows an index by a table that is yet to be read with it.
[[nodiscard]] ValueRange range_of(const Value& value, const Rewriter* r = nullptr);
/// The largest finite number of a dtype that fusions take.
[[nodiscard]] double largest_number(DataType dtype);

}  // namespace strata::rewriting
