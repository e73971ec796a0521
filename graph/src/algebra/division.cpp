// Floor division and remainder. Each rewrite states its identity and the condition for it.

#include <numeric>

#include "intervals.hpp"
#include "strata/graph/divisibility.hpp"
#include "terms.hpp"

namespace strata {

using namespace algebra;

namespace {

/// (b * w + x) // b == w + x // b, for a whole w. This leaves the constant of x in [0, b).
std::pair<Dim, Dim> separate_multiples(const Dim& numerator, std::int64_t b) {
  const std::int64_t whole_offset = floor_quotient(offset_of(numerator), b);
  const std::int64_t rest_offset = floor_remainder(offset_of(numerator), b);
  const auto is_multiple = [b](const Term& term) { return term.coefficient % b == 0; };
  if (std::ranges::none_of(terms_of(numerator), is_multiple)) {
    return {whole_offset, Access::with_offset(numerator, rest_offset)};
  }
  std::vector<Term> whole;
  std::vector<Term> rest;
  for (const Term& term : terms_of(numerator)) {
    if (is_multiple(term)) {
      whole.push_back({term.coefficient / b, term.atom});
    } else {
      rest.push_back(term);
    }
  }
  return {from_terms(std::move(whole), whole_offset), from_terms(std::move(rest), rest_offset)};
}

/// (g * x + c) // (g * b) == (x + c // g) // b, for g > 0: dividing by g first floors only c.
std::optional<Dim> cancel_coefficient(const Dim& numerator, std::int64_t b) {
  const std::int64_t g = std::gcd(common_coefficient(numerator), b);
  if (g == 1) return std::nullopt;
  return floor_div(separate_multiples(numerator, g).first, b / g);
}

/// (x // a + k) // b == (x + k * a) // (a * b), for a > 0 and b > 0.
/// k is whole, so it can move inside the inner floor, and two floors by positive divisors are one
/// floor by their product. This keeps a stack of strided layers at a single division.
/// A subtracted quotient merges too, as -(x // a) == (a - 1 - x) // a.
std::optional<Dim> merge_nested_division(const Dim& numerator, std::int64_t b) {
  for (const auto& [sign, atom] : terms_of(numerator)) {
    const std::int64_t a = constant_divisor(*atom);
    if (a == 0 || std::abs(sign) != 1) continue;
    const Dim x = sign > 0 ? atom->operands[0] : a - 1 - atom->operands[0];
    const Dim k = numerator - from_atom(atom, sign);
    if (Dim merged = floor_div(x + k * a, Dim{a} * b); merged.is_known()) return merged;
  }
  return std::nullopt;
}

/// (c * max(x, y) + k) // b == max((c * x + k) // b, (c * y + k) // b), for c > 0, since flooring
/// keeps order. Likewise for min; a negative c swaps the two.
std::optional<Dim> divide_candidates(const Dim& numerator, std::int64_t b) {
  const auto& [c, atom] = terms_of(numerator).front();
  if (terms_of(numerator).size() != 1 || !is_extremum(*atom)) return std::nullopt;
  const auto pick = (atom->kind == Kind::maximum) == (c > 0) ? max : min;
  std::optional<Dim> result;
  for (const Dim& candidate : atom->operands) {
    const Dim divided = floor_div(c * candidate + offset_of(numerator), b);
    result = result ? pick(*result, divided) : divided;
  }
  return result;
}

/// -x // b == -((x + b - 1) // b), for b > 0. One sign is kept, so that equal formulas look alike.
std::optional<Dim> make_positive(const Dim& numerator, std::int64_t b) {
  if (terms_of(numerator).front().coefficient > 0) return std::nullopt;
  return -floor_div(b - 1 - numerator, b);
}

Dim divide_by_number(const Dim& numerator, std::int64_t b) {
  const auto [whole, rest] = separate_multiples(numerator, b);
  if (terms_of(rest).empty()) return rest.is_known() ? whole : Dim{};
  for (const auto rewrite : {cancel_coefficient, merge_nested_division, divide_candidates, make_positive}) {
    if (const auto quotient = rewrite(rest, b)) return whole + *quotient;
  }
  return whole + operation(Kind::quotient, {rest, b}, divide(rest.bounds(), {b, b}));
}

/// (f * x) // (f * y) == x // y. The factor is not 0 wherever the division is defined.
std::optional<Dim> cancel_factor(const Dim& a, const Dim& b) {
  if (offset_of(a) == 0 && offset_of(b) == 0) {
    for (const AtomPtr& factor : factors_of(terms_of(b).front().atom)) {
      const Split x = split(a, factor);
      const Split y = split(b, factor);
      if (x.rest == 0 && y.rest == 0) return floor_div(x.cofactor, y.cofactor);
    }
  }
  std::int64_t g = std::gcd(common_coefficient(a), common_coefficient(b));
  g = std::gcd(g, std::gcd(offset_of(a) % g, offset_of(b) % g));
  if (g == 1) return std::nullopt;
  return floor_div(floor_div(a, g), floor_div(b, g));
}

Dim divide_by_formula(const Dim& a, const Dim& b) {
  if (auto quotient = divide_exactly(a, b)) return *quotient;
  if (auto quotient = cancel_factor(a, b)) return *quotient;
  if (surely_at_least(a, 0) && surely_at_least(b, a + 1)) return 0;
  return operation(Kind::quotient, {a, b}, surely_at_least(b, 0) ? divide(a.bounds(), b.bounds()) : Bounds{});
}

}  // namespace

Dim floor_div(const Dim& a, const Dim& b) {
  if (!a.is_known() || !b.is_known() || b == 0 || b == Bounds::no_low) return {};
  if (!b.is_constant()) return divide_by_formula(a, b);
  const std::int64_t divisor = offset_of(b);
  if (divisor == 1) return a;
  if (divisor < 0) return floor_div(-a, -divisor);
  return a.is_constant() ? Dim{floor_quotient(offset_of(a), divisor)} : divide_by_number(a, divisor);
}

bool detail::is_factor(const Dim& formula, const Dim& whole) {
  return divide_exactly(whole, formula).has_value();
}

Dim mod(const Dim& a, const Dim& b) {
  if (a.is_constant() && b.is_constant() && b != 0) return floor_remainder(offset_of(a), offset_of(b));
  const Dim quotient = floor_div(a, b);
  Dim rest = a - b * quotient;
  if (b.is_constant() || quotient.is_constant() || rest.is_constant() || !rest.is_known()) return rest;
  const Bounds divisor = b.bounds();
  return operation(Kind::remainder, {a, b},
                   divisor.low >= 0 ? Bounds{0, add(divisor, {-1, -1}).high} : Bounds{});
}

Dim ceil_div(const Dim& a, const Dim& b) {
  return surely_at_least(b, 0) && !a.is_constant() ? floor_div(a + (b - 1), b) : -floor_div(-a, b);
}

Dim trunc_div(const Dim& a, const Dim& b) {
  if (!surely_at_least(b, 0)) return surely_at_least(0, b) ? trunc_div(-a, -b) : Dim{};
  if (surely_at_least(a, 0)) return floor_div(a, b);
  // The floor where a >= 0, else the ceiling, which is at most 0 there.
  return max(floor_div(a, b), min(0, ceil_div(a, b)));
}

}  // namespace strata
