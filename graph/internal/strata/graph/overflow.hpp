#pragma once

// Arithmetic that tells of overflow. The result is valid only if there is none.

#include <concepts>
#include <limits>
#include <type_traits>

namespace strata::detail {

template <std::integral T>
[[nodiscard]] constexpr bool sum_overflows(std::type_identity_t<T> a, std::type_identity_t<T> b, T& result) {
  using Limits = std::numeric_limits<T>;
  if (b > 0 ? a > Limits::max() - b : a < Limits::min() - b) return true;
  result = a + b;
  return false;
}

template <std::integral T>
[[nodiscard]] constexpr bool difference_overflows(std::type_identity_t<T> a, std::type_identity_t<T> b,
                                                  T& result) {
  using Limits = std::numeric_limits<T>;
  if (b > 0 ? a < Limits::min() + b : a > Limits::max() + b) return true;
  result = a - b;
  return false;
}

/// For compilers that have no instruction for it.
template <std::integral T>
[[nodiscard]] constexpr bool product_overflows_by_division(T a, T b, T& result) {
  using Limits = std::numeric_limits<T>;
  if (a > 0 ? (b > 0 ? a > Limits::max() / b : b < Limits::min() / a)
            : (b > 0 ? a < Limits::min() / b : a != 0 && b < Limits::max() / a))
    return true;
  result = a * b;
  return false;
}

template <std::integral T>
[[nodiscard]] constexpr bool product_overflows(std::type_identity_t<T> a, std::type_identity_t<T> b,
                                               T& result) {
#if defined(__GNUC__) || defined(__clang__)
  return __builtin_mul_overflow(a, b, &result);
#else
  return product_overflows_by_division(a, b, result);
#endif
}

}  // namespace strata::detail
