#pragma once

#include "strata/graph/dim.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata::rewriting {

/// A formula as operations on int64s that a runtime has. A constant operand comes last where it may.
struct Term {
  Dim value;
  /// Means nothing without operands. `div` rounds toward zero, and `mod` has the sign of the divisor.
  BinaryOp op = BinaryOp::add;
  /// Null for a number or a symbol. Copies share them.
  std::shared_ptr<const std::pair<Term, Term>> operands{};
  /// Of operations inside each other.
  std::size_t depth = 0;

  /// Two operands that `with` makes this term of, if need be by doing nothing: `x` is `x + 0`.
  [[nodiscard]] std::optional<std::pair<Term, Term>> as_operands_of(BinaryOp with) const;
};

[[nodiscard]] Term term_of(const Dim& dim);

}  // namespace strata::rewriting
