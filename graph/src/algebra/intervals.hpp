#pragma once

// Interval arithmetic. A bound that overflows is dropped, so results only ever get wider.

#include <algorithm>

#include "strata/graph/overflow.hpp"
#include "terms.hpp"

namespace strata::algebra {

inline bool is_finite(std::int64_t bound) { return bound != Bounds::no_low && bound != Bounds::no_high; }

inline Bounds add(Bounds a, Bounds b) {
  const auto sum = [](std::int64_t x, std::int64_t y, std::int64_t none) {
    std::int64_t result = 0;
    if (x == none || y == none) return none;
    if (!detail::sum_overflows(x, y, result)) return result;
    return x < 0 ? Bounds::no_low : Bounds::no_high;
  };
  return {sum(a.low, b.low, Bounds::no_low), sum(a.high, b.high, Bounds::no_high)};
}

inline Bounds multiply(Bounds a, Bounds b) {
  const auto times = [](std::int64_t x, std::int64_t y) -> std::int64_t {
    std::int64_t result = 0;
    if (x == 0 || y == 0) return 0;
    if (is_finite(x) && is_finite(y) && !detail::product_overflows(x, y, result)) return result;
    return (x < 0) == (y < 0) ? Bounds::no_high : Bounds::no_low;
  };
  const auto [low, high] =
      std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  // A lower bound that saturates upward is still a number, not the absence of a bound; likewise below.
  return {std::min(low, Bounds::no_high - 1), std::max(high, Bounds::no_low + 1)};
}

/// The range of `a // b` for a positive `b`.
inline Bounds divide(Bounds a, Bounds b) {
  const std::int64_t least = std::max<std::int64_t>(b.low, 1);
  const std::int64_t most = std::max(b.high, least);
  Bounds result;
  if (a.low != Bounds::no_low)
    result.low = a.low >= 0 && most == Bounds::no_high ? 0 : floor_quotient(a.low, a.low < 0 ? least : most);
  if (a.high != Bounds::no_high) result.high = floor_quotient(a.high, a.high < 0 ? most : least);
  return result;
}

}  // namespace strata::algebra
