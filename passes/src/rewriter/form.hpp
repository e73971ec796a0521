#pragma once

#include "strata/passes/match.hpp"

namespace strata::match {

/// One node of a form's tree.
struct Node {
  enum class Kind : std::uint8_t {
    number,
    coefficient,
    variable,
    /// The first operand is the variable for its output, and the others are its inputs.
    layer,
    unary,
    binary,
    square,
    either,
    /// The operand, if the value passes the test.
    condition
  };

  Kind kind;
  std::vector<Form> operands{};
  UnaryOp unary{};
  BinaryOp binary{};
  double number = 0;
  bool is_approximate = false;
  Form::Test test{};

  // What a variable or a coefficient stands for.
  mutable const Value* bound_value = nullptr;
  mutable std::optional<double> bound_number{};
};

}  // namespace strata::match
