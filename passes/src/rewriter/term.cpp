#include "rewriter/term.hpp"

#include <algorithm>

#include "strata/graph/expression.hpp"

namespace strata::rewriting {
namespace {

using detail::Expression;

Term operation_term(Dim value, BinaryOp op, Term a, Term b) {
  const bool commutes = op != BinaryOp::sub && op != BinaryOp::div && op != BinaryOp::mod;
  if (commutes && a.value.is_constant()) std::swap(a, b);
  if (op == BinaryOp::sub && b.value.is_constant())
    return operation_term(std::move(value), BinaryOp::add, std::move(a), {-b.value});
  if (op == BinaryOp::add && b.value.is_constant() && a.operands && a.op == op &&
      a.operands->second.value.is_constant()) {
    b.value = b.value + a.operands->second.value;
    a = Term{a.operands->first};
  }
  if (op == BinaryOp::add && b.value == 0) return a;
  const std::size_t depth = 1 + std::max(a.depth, b.depth);
  return {std::move(value), op, std::make_shared<const std::pair<Term, Term>>(std::move(a), std::move(b)),
          depth};
}

/// `Div` rounds down only what is not negative, or divides evenly.
Term floor_term(const Dim& value, Term a, const Term& b) {
  if (surely_at_least(a.value, 0) && surely_at_least(b.value, 0))
    return operation_term(value, BinaryOp::div, std::move(a), b);
  const std::int64_t least = a.value.bounds().low;
  if (b.value.constant().value_or(0) > 0 && least > -limits::input_dim) {
    const Dim steps = ceil_div(-least, b.value);
    const Term raised = operation_term(a.value + steps * b.value, BinaryOp::add, a, {steps * b.value});
    return operation_term(value, BinaryOp::sub, operation_term(value + steps, BinaryOp::div, raised, b),
                          {steps});
  }
  const Term rest = operation_term(mod(a.value, b.value), BinaryOp::mod, a, b);
  return operation_term(value, BinaryOp::div, operation_term(a.value - rest.value, BinaryOp::sub, a, rest),
                        b);
}

Term term_of_tree(const Expression& expression) {
  using enum Expression::Op;
  if (expression.op == leaf) return {expression.leaf};
  Term a = term_of_tree(expression.operands.front());
  if (expression.op == negate) return operation_term(-a.value, BinaryOp::mul, a, {-1});
  for (const Expression& operand : std::span{expression.operands}.subspan(1)) {
    const Term b = term_of_tree(operand);
    switch (expression.op) {
      case add: a = operation_term(a.value + b.value, BinaryOp::add, a, b); break;
      case subtract: a = operation_term(a.value - b.value, BinaryOp::sub, a, b); break;
      case multiply: a = operation_term(a.value * b.value, BinaryOp::mul, a, b); break;
      case floor_divide: a = floor_term(floor_div(a.value, b.value), a, b); break;
      case modulo: a = operation_term(mod(a.value, b.value), BinaryOp::mod, a, b); break;
      case min: a = operation_term(strata::min(a.value, b.value), BinaryOp::min, a, b); break;
      default: a = operation_term(strata::max(a.value, b.value), BinaryOp::max, a, b); break;
    }
  }
  return a;
}

}  // namespace

std::optional<std::pair<Term, Term>> Term::as_operands_of(BinaryOp with) const {
  if (operands && op == with) return *operands;
  if (with == BinaryOp::add || with == BinaryOp::sub) return std::pair{*this, Term{0}};
  if (with == BinaryOp::mul || with == BinaryOp::div) return std::pair{*this, Term{1}};
  if (!value.is_constant() || !surely_at_least(value, 0)) return std::nullopt;
  return std::pair{*this, with == BinaryOp::mod ? Term{value + 1} : *this};
}

Term term_of(const Dim& dim) {
  if (dim.is_constant()) return {dim};
  Term term = term_of_tree(detail::expression_of(dim));
  term.value = dim;
  return term;
}

}  // namespace strata::rewriting
