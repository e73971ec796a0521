// Writes the short form of a formula as a Python expression, with brackets where a reader wants them.

#include <utility>

#include "strata/graph/expression.hpp"
#include "terms.hpp"

namespace strata {

using detail::Expression;

namespace {

/// How tightly text binds: a sum, a division, a product, or a name, number or call.
enum class Binding : std::uint8_t { sum, division, product, tight };

Binding binding_of(const Expression& expression) {
  using enum Expression::Op;
  switch (expression.op) {
    case add:
    case subtract: return Binding::sum;
    case floor_divide:
    case modulo: return Binding::division;
    case multiply:
    case negate: return Binding::product;
    default: return expression.leaf.constant().value_or(0) < 0 ? Binding::product : Binding::tight;
  }
}

void write_expression(std::string& out, const Expression& expression, Binding context) {
  const auto infix = [&](Binding left, std::string_view sign, Binding right) {
    write_expression(out, expression.operands[0], left);
    write_expression(out += sign, expression.operands[1], right);
  };
  const auto call = [&](std::string_view opening) {
    for (const Expression& operand : expression.operands)
      write_expression(out += std::exchange(opening, ", "), operand, Binding::sum);
    out += ')';
  };
  const bool needs_brackets = binding_of(expression) < context;
  if (needs_brackets) out += '(';
  using Op = Expression::Op;
  switch (expression.op) {
    case Op::leaf: out += to_string(expression.leaf); break;
    case Op::negate: write_expression(out += '-', expression.operands[0], Binding::product); break;
    case Op::add: infix(Binding::sum, " + ", Binding::sum); break;
    case Op::subtract: infix(Binding::sum, " - ", Binding::division); break;
    case Op::multiply: infix(Binding::product, " * ", Binding::product); break;
    case Op::floor_divide: infix(Binding::product, " // ", Binding::tight); break;
    case Op::modulo: infix(Binding::product, " % ", Binding::tight); break;
    case Op::min: call("min("); break;
    case Op::max: call("max("); break;
  }
  if (needs_brackets) out += ')';
}

}  // namespace

std::string to_string(const Dim& dim) {
  if (!dim.is_known()) return "?";
  if (const auto number = dim.constant()) return std::to_string(*number);
  if (const Symbol* symbol = algebra::as_symbol(dim)) return symbol->name;
  std::string out;
  write_expression(out, detail::expression_of(dim), Binding::sum);
  return out;
}

}  // namespace strata
