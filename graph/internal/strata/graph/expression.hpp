#pragma once

#include <vector>

#include "strata/graph/dim.hpp"

namespace strata::detail {

/// A formula as a person would write it: with remainders, common factors and constants put back.
/// `to_string(dim)` prints this tree.
struct Expression {
  /// Division and remainder are Python's, which round down; ONNX's `Div` rounds toward zero.
  enum class Op : std::uint8_t { leaf, negate, add, subtract, multiply, floor_divide, modulo, min, max };

  Op op = Op::leaf;
  /// Of a leaf: a number, a single symbol, or unknown.
  Dim leaf{};
  /// One for `negate`, two or more for `min` and `max`, else two.
  std::vector<Expression> operands{};
};

[[nodiscard]] Expression expression_of(const Dim& dim);
/// The formula that a tree, or a part of one, stands for.
[[nodiscard]] Dim value_of(const Expression& expression);

}  // namespace strata::detail
