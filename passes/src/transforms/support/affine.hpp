#pragma once

#include "strata/layers/elementwise.hpp"

namespace strata::rewriting {

/// `x * scale + shift`.
template <class T>
struct Affine {
  T scale;
  T shift;
};

/// What a batch norm does outside training. `T` is an `Operand`, or numbers with the same arithmetic.
template <class T>
[[nodiscard]] Affine<T> batch_norm_as_affine(const T& gain, const T& bias, const T& mean, const T& variance,
                                             double epsilon) {
  const T scale = gain / (variance + epsilon).apply(UnaryOp::sqrt);
  return {scale, bias - mean * scale};
}

}  // namespace strata::rewriting
