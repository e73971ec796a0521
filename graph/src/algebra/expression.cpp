// Finds the short form of a formula: with remainders, common factors and constants put back.

#include "strata/graph/expression.hpp"

#include <algorithm>

#include "terms.hpp"

namespace strata {

using namespace algebra;
using detail::Expression;
using detail::expression_of;
using Op = Expression::Op;

namespace {

struct Addend {
  bool negative;
  Expression magnitude;
};

Expression leaf(Dim dim) { return {.leaf = std::move(dim)}; }

Expression combined(Op op, Expression a, Expression b) {
  Expression result{.op = op};
  result.operands.reserve(2);
  result.operands.push_back(std::move(a));
  result.operands.push_back(std::move(b));
  return result;
}

Expression combined(Op op, const Dims& operands) {
  Expression result{.op = op};
  result.operands.reserve(operands.size());
  for (const Dim& operand : operands) result.operands.push_back(expression_of(operand));
  return result;
}

Expression tree_of(const AtomPtr& atom) {
  switch (atom->kind) {
    case Kind::symbol: return leaf(from_atom(atom));
    case Kind::quotient: return combined(Op::floor_divide, atom->operands);
    case Kind::remainder: return combined(Op::modulo, atom->operands);
    case Kind::minimum: return combined(Op::min, atom->operands);
    case Kind::maximum: return combined(Op::max, atom->operands);
    case Kind::product: break;
  }
  Expression factors = tree_of(atom->factors.front());
  for (const AtomPtr& factor : std::span{atom->factors}.subspan(1))
    factors = combined(Op::multiply, std::move(factors), tree_of(factor));
  return factors;
}

Addend scaled(std::int64_t coefficient, Expression term) {
  if (std::abs(coefficient) != 1) term = combined(Op::multiply, leaf(std::abs(coefficient)), std::move(term));
  return {coefficient < 0, std::move(term)};
}

/// a * q + k * q is written (a + k) * q.
std::optional<Expression> as_factored(const Dim& dim) {
  const Term& leading = terms_of(dim).front();
  if (terms_of(dim).size() == 1 || leading.atom->kind != Kind::product) return std::nullopt;
  if (const std::int64_t common = common_coefficient(dim); common > 1 && offset_of(dim) % common == 0) {
    auto rest = as_factored(floor_div(dim, common));
    return rest ? std::optional{combined(Op::multiply, leaf(common), *std::move(rest))} : std::nullopt;
  }
  for (const AtomPtr& atom : leading.atom->factors) {
    if (const auto factors = factor_out(dim, atom))
      return combined(Op::multiply, {factors->first, factors->second});
  }
  return std::nullopt;
}

std::vector<Addend> addends_of(const Dim& dim) {
  if (const auto remainder = find_remainder(dim)) {
    std::vector<Addend> addends = addends_of(remainder->rest);
    const auto place = addends.end() - (offset_of(remainder->rest) != 0 ? 1 : 0);
    addends.insert(place,
                   scaled(remainder->scale, combined(Op::modulo, {remainder->dividend, remainder->divisor})));
    return addends;
  }
  std::vector<Addend> addends;
  for (const auto& [coefficient, atom] : terms_of(dim)) addends.push_back(scaled(coefficient, tree_of(atom)));
  if (const std::int64_t offset = offset_of(dim); offset != 0) {
    const bool is_subtracted = offset < 0 && offset != Bounds::no_low;
    addends.push_back({is_subtracted, leaf(is_subtracted ? -offset : offset)});
  }
  return addends;
}

/// (x + 1) // 2 - 1 is written (x - 1) // 2.
std::optional<Expression> as_single_quotient(const Dim& dim) {
  const auto& [coefficient, atom] = terms_of(dim).front();
  const std::int64_t divisor = constant_divisor(*atom);
  if (terms_of(dim).size() != 1 || coefficient != 1 || divisor == 0 || offset_of(atom->operands[0]) == 0)
    return std::nullopt;
  const Dim numerator = atom->operands[0] + Dim{offset_of(dim)} * divisor;
  return numerator.is_known() ? std::optional{combined(Op::floor_divide, {numerator, divisor})}
                              : std::nullopt;
}

/// max(0, x - 1) + 1 is written max(1, x).
std::optional<Expression> as_single_extremum(const Dim& dim) {
  const auto& [coefficient, atom] = terms_of(dim).front();
  if (terms_of(dim).size() != 1 || coefficient != 1 || !is_extremum(*atom)) return std::nullopt;
  Dims shifted;
  for (const Dim& operand : atom->operands) shifted.push_back(operand + offset_of(dim));
  if (!std::ranges::all_of(shifted, &Dim::is_known)) return std::nullopt;
  return combined(atom->kind == Kind::minimum ? Op::min : Op::max, shifted);
}

Expression as_sum(const Dim& dim) {
  std::vector<Addend> addends = addends_of(dim);
  const auto positive = std::ranges::find(addends, false, &Addend::negative);
  if (positive != addends.end()) std::rotate(addends.begin(), positive, positive + 1);
  Expression sum = std::move(addends.front().magnitude);
  if (addends.front().negative) sum = {.op = Op::negate, .operands = {std::move(sum)}};
  for (auto& [negative, magnitude] : std::span{addends}.subspan(1))
    sum = combined(negative ? Op::subtract : Op::add, std::move(sum), std::move(magnitude));
  return sum;
}

Dim apply(Op op, const Dim& a, const Dim& b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::floor_divide: return floor_div(a, b);
    case Op::modulo: return mod(a, b);
    case Op::min: return min(a, b);
    default: return max(a, b);
  }
}

}  // namespace

Expression detail::expression_of(const Dim& dim) {
  if (terms_of(dim).empty()) return leaf(dim);
  for (const auto form : {as_single_quotient, as_single_extremum, as_factored}) {
    if (auto found = form(dim)) return *std::move(found);
  }
  return as_sum(dim);
}

Dim detail::value_of(const Expression& expression) {
  if (expression.op == Op::leaf) return expression.leaf;
  Dim value = value_of(expression.operands.front());
  if (expression.op == Op::negate) return -value;
  for (const Expression& operand : std::span{expression.operands}.subspan(1))
    value = apply(expression.op, value, value_of(operand));
  return value;
}

std::optional<Remainder> algebra::find_remainder(const Dim& dim) {
  for (const auto& [coefficient, atom] : terms_of(dim)) {
    const std::int64_t d = constant_divisor(*atom);
    if (d == 0 || coefficient % d != 0) continue;
    const Dim& x = atom->operands[0];
    const std::int64_t k = -coefficient / d;
    const bool holds_dividend = std::ranges::all_of(terms_of(x), [&](const Term& inner) {
      return std::ranges::any_of(terms_of(dim), [&](const Term& outer) {
        return compare(inner.atom, outer.atom) == 0 &&
               ((inner.coefficient > 0) == (k > 0)) == (outer.coefficient > 0);
      });
    });
    if (!holds_dividend) continue;
    const Dim rest = dim - k * (x - from_atom(atom, d));
    if (!rest.is_known() || terms_of(rest).size() >= terms_of(dim).size()) continue;
    // x % d == d - 1 - (d - 1 - x) % d, which turns the padding up to a multiple into -x % d.
    const Dim mirrored_rest = rest + Dim{k} * (d - 1);
    if (k < 0 && mirrored_rest == 0) return Remainder{-k, d - 1 - x, d, 0};
    return Remainder{k, x, d, rest};
  }
  return std::nullopt;
}

}  // namespace strata
