// Sums and products: the polynomial part of the algebra.

#include "terms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "intervals.hpp"
#include "strata/graph/overflow.hpp"
#include "strata/graph/solving.hpp"

namespace strata::algebra {

constinit const Terms unknown_terms{};

namespace {

/// Work on a formula grows faster than its depth, and no reader could follow a deeper one.
constexpr std::size_t deepest_nesting = 24;

bool precedes(const AtomPtr& a, const AtomPtr& b) { return compare(a, b) < 0; }

template <class Range>
std::strong_ordering compare_each(const Range& a, const Range& b) {
  return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(),
                                                [](const auto& x, const auto& y) { return compare(x, y); });
}

std::strong_ordering compare_terms(const Dim& a, const Dim& b) {
  if (Access::terms(a) == Access::terms(b)) return std::strong_ordering::equal;
  const auto x = terms_of(a);
  const auto y = terms_of(b);
  return std::lexicographical_compare_three_way(x.begin(), x.end(), y.begin(), y.end(),
                                                [](const Term& s, const Term& t) {
                                                  const auto order = compare(s.atom, t.atom);
                                                  return order != 0 ? order : s.coefficient <=> t.coefficient;
                                                });
}

AtomPtr product_of(std::vector<AtomPtr> factors) {
  if (factors.size() == 1) return std::move(factors.front());
  Atom atom{.kind = Kind::product, .size = 0, .bounds = {1, 1}, .sample = 1};
  for (const AtomPtr& factor : factors) {
    atom.size += factor->size;
    atom.depth = std::max(atom.depth, factor->depth);
    atom.sample = add_samples(0, atom.sample, factor->sample);
    atom.bounds = multiply(atom.bounds, factor->bounds);
  }
  atom.factors = std::move(factors);
  return finished(std::move(atom));
}

AtomPtr product_of(const AtomPtr& a, const AtomPtr& b) {
  std::vector<AtomPtr> factors(factors_of(a).size() + factors_of(b).size());
  std::ranges::merge(factors_of(a), factors_of(b), factors.begin(), precedes);
  return product_of(std::move(factors));
}

/// `a + scale * b`.
Dim add_scaled(const Dim& a, std::int64_t scale, const Dim& b) {
  if (!a.is_known() || !b.is_known()) return {};
  std::int64_t offset = 0;
  const bool overflows = scale == -1 ? detail::difference_overflows(offset_of(a), offset_of(b), offset)
                                     : detail::product_overflows(scale, offset_of(b), offset) ||
                                           detail::sum_overflows(offset_of(a), offset, offset);
  if (overflows) return {};
  if (b.is_constant() || scale == 0) return Access::with_offset(a, offset);
  if (a.is_constant() && scale == 1) return Access::with_offset(b, offset);
  if (scale == -1 && Access::terms(a) == Access::terms(b)) return offset;

  auto left = terms_of(a);
  std::vector<Term> sum;
  sum.reserve(left.size() + terms_of(b).size());
  for (const auto& [coefficient, atom] : terms_of(b)) {
    std::int64_t total = 0;
    if (detail::product_overflows(scale, coefficient, total)) return {};
    for (; !left.empty(); left = left.subspan(1)) {
      const auto order = compare(left.front().atom, atom);
      if (order > 0) break;
      if (order < 0) {
        sum.push_back(left.front());
      } else if (detail::sum_overflows(total, left.front().coefficient, total)) {
        return {};
      }
    }
    if (total != 0) sum.push_back({total, atom});
  }
  sum.insert(sum.end(), left.begin(), left.end());
  return from_terms(std::move(sum), offset);
}

/// `term * dim`. Multiplying by one atom keeps the order of the terms, as the order is graded.
Dim multiply_term(const Term& term, const Dim& dim) {
  std::vector<Term> terms;
  terms.reserve(terms_of(dim).size() + 1);
  for (const auto& [coefficient, atom] : terms_of(dim))
    terms.push_back({coefficient, product_of(term.atom, atom)});
  if (offset_of(dim) != 0) terms.push_back({offset_of(dim), term.atom});
  for (Term& each : terms) {
    if (detail::product_overflows(each.coefficient, term.coefficient, each.coefficient)) return {};
  }
  return from_terms(std::move(terms), 0);
}

Sample sample_operation(Kind kind, const Dims& operands) {
  Sample result = sample_of(operands.front());
  for (const Dim& operand : std::span{operands}.subspan(1)) {
    const Sample next = sample_of(operand);
    if (!result || !next) return std::nullopt;
    result = combiner(kind)(*result, *next).constant();
  }
  return result;
}

/// `a / b` for single terms, if it is whole.
std::optional<Dim> divide_term(const Term& a, const Term& b) {
  const auto have = factors_of(a.atom);
  const auto need = factors_of(b.atom);
  if (a.coefficient % b.coefficient != 0 || !std::ranges::includes(have, need, precedes)) return std::nullopt;
  std::vector<AtomPtr> left;
  std::ranges::set_difference(have, need, std::back_inserter(left), precedes);
  return monomial(a.coefficient / b.coefficient, std::move(left));
}

}  // namespace

std::strong_ordering compare(const AtomPtr& a, const AtomPtr& b) {
  if (a == b) return std::strong_ordering::equal;
  if (a->factors.size() != b->factors.size()) return b->factors.size() <=> a->factors.size();
  if (a->kind != b->kind) return a->kind <=> b->kind;
  if (a->kind == Kind::symbol) return a->symbol->name <=> b->symbol->name;
  return a->kind == Kind::product ? compare_each(a->factors, b->factors)
                                  : compare_each(a->operands, b->operands);
}

std::strong_ordering compare(const Dim& a, const Dim& b) {
  const auto order = compare_terms(a, b);
  return order != 0 ? order : offset_of(a) <=> offset_of(b);
}

Dim from_terms(std::vector<Term> terms, std::int64_t offset) {
  if (terms.empty()) return offset;
  Terms sum{.list = std::move(terms), .bounds = {0, 0}, .sample = 0};
  for (const auto& [coefficient, atom] : sum.list) {
    if (!is_finite(coefficient)) return {};  // So that any coefficient can be negated.
    sum.size += atom->size;
    sum.sample = add_samples(sum.sample, coefficient, atom->sample);
    sum.bounds =
        add(sum.bounds, coefficient == 1 ? atom->bounds : multiply({coefficient, coefficient}, atom->bounds));
  }
  if (sum.size > limits::expression) return {};
  return Access::make(std::make_shared<const Terms>(std::move(sum)), offset);
}

Dim from_atom(AtomPtr atom, std::int64_t coefficient) {
  std::vector<Term> terms;
  terms.push_back({coefficient, std::move(atom)});
  return from_terms(std::move(terms), 0);
}

Dim operation(Kind kind, Dims operands, Bounds bounds) {
  Atom atom{.kind = kind, .bounds = bounds};
  for (const Dim& operand : operands) {
    if (!operand.is_known()) return {};
    if (!operand.is_constant()) atom.size += Access::terms(operand)->size;
    for (const Term& term : terms_of(operand)) atom.depth = std::max(atom.depth, term.atom->depth + 1);
  }
  if (atom.depth > deepest_nesting) return {};
  if (bounds.low == bounds.high && is_finite(bounds.low)) return bounds.low;
  atom.sample = sample_operation(kind, operands);
  atom.operands = std::move(operands);
  return from_atom(finished(std::move(atom)));
}

Dim monomial(std::int64_t coefficient, std::vector<AtomPtr> factors) {
  return factors.empty() ? Dim{coefficient} : from_atom(product_of(std::move(factors)), coefficient);
}

std::int64_t common_coefficient(const Dim& dim) {
  std::int64_t common = 0;
  for (const Term& term : terms_of(dim)) common = std::gcd(common, term.coefficient);
  return common;
}

Split split(const Dim& dim, const AtomPtr& atom) {
  Dim cofactor = 0;
  std::vector<Term> rest;
  for (const Term& term : terms_of(dim)) {
    if (const auto quotient = divide_term(term, {1, atom})) {
      cofactor = cofactor + *quotient;
    } else {
      rest.push_back(term);
    }
  }
  return {std::move(cofactor), from_terms(std::move(rest), offset_of(dim))};
}

std::optional<Dim> divide_exactly(const Dim& a, const Dim& b) {
  if (terms_of(b).empty()) return std::nullopt;
  if (const Sample x = sample_of(a), y = sample_of(b); x && y && *y > 0 && *x % *y != 0) return std::nullopt;
  Dim quotient = 0;
  Dim rest = a;
  while (!terms_of(rest).empty() && quotient.is_known()) {
    const auto step = divide_term(terms_of(rest).front(), terms_of(b).front());
    if (!step) return std::nullopt;
    quotient = quotient + *step;
    rest = rest - *step * b;
  }
  return rest == 0 && quotient.is_known() ? std::optional{quotient} : std::nullopt;
}

std::optional<std::pair<Dim, Dim>> factor_out(const Dim& dim, const AtomPtr& atom) {
  const auto [cofactor, rest] = split(dim, atom);
  const auto shift = divide_exactly(rest, cofactor);
  return shift ? std::optional{std::pair{from_atom(atom) + *shift, cofactor}} : std::nullopt;
}

}  // namespace strata::algebra

namespace strata {

using namespace algebra;

bool Dim::has_terms_of(const Dim& other) const {
  if (terms_->sample && other.terms_->sample && terms_->sample != other.terms_->sample) return false;
  return terms_->size == other.terms_->size && compare_terms(*this, other) == 0;
}

Dim operator+(const Dim& a, const Dim& b) { return add_scaled(a, 1, b); }
Dim operator-(const Dim& a, const Dim& b) { return add_scaled(a, -1, b); }
Dim operator-(const Dim& a) { return add_scaled(0, -1, a); }

Dim operator*(const Dim& a, const Dim& b) {
  if (std::int64_t result = 0; a.is_constant() && b.is_constant())
    return detail::product_overflows(offset_of(a), offset_of(b), result) ? Dim{} : result;
  if (a.is_constant()) return add_scaled(0, offset_of(a), b);
  if (b.is_constant()) return add_scaled(0, offset_of(b), a);
  if (!a.is_known() || !b.is_known() || terms_of(a).size() * terms_of(b).size() > limits::expression)
    return {};
  Dim sum = add_scaled(0, offset_of(a), b);
  for (const Term& term : terms_of(a)) sum = sum + multiply_term(term, b);
  return sum;
}

std::size_t detail::length_of(const Dim& dim) { return dim.is_constant() ? 0 : Access::terms(dim)->size; }

Dim detail::square_root(const Dim& dim) {
  if (terms_of(dim).empty() || terms_of(dim).front().coefficient < 0) return {};
  const auto& [coefficient, atom] = terms_of(dim).front();
  std::vector<AtomPtr> halves;
  for (std::size_t i = 0; i < factors_of(atom).size(); i += 2) halves.push_back(factors_of(atom)[i]);
  const Dim leading = monomial(std::llround(std::sqrt(static_cast<double>(coefficient))), std::move(halves));
  if (leading * leading != from_atom(atom, coefficient)) return {};
  // As in long division, each further term of the root removes the leading term of what is left.
  Dim root = leading;
  for (Dim rest = dim - root * root; rest != 0; rest = dim - root * root) {
    if (terms_of(rest).empty()) return {};
    const Term& next = terms_of(rest).front();
    const auto term = divide_exactly(from_atom(next.atom, next.coefficient), 2 * leading);
    if (!term) return {};
    root = root + *term;
  }
  return root;
}

Dim product(std::span<const Dim> factors) {
  // Numbers go last, as one: each would otherwise copy the formula.
  Dim formula = 1;
  Dim number = 1;
  for (const Dim& factor : factors) {
    if (factor == 0) return 0;
    Dim& part = factor.is_constant() ? number : formula;
    part = part * factor;
  }
  return formula * number;
}

}  // namespace strata
