// Takes comparisons apart into plainer ones. Each rewrite states its identity.

#include <algorithm>

#include "strata/graph/solving.hpp"
#include "terms.hpp"

namespace strata::detail {
namespace {

using namespace algebra;
using Sign = Condition::Sign;

/// All of them hold.
using Clauses = std::vector<Condition>;

class Splitter {
 public:
  Clauses split(const Condition& condition) {
    if (condition.is_true()) return {};
    Clauses clauses{false};
    for (const auto& [dim, sign] : condition.alternatives()) clauses = either(clauses, split(dim, sign));
    return clauses;
  }

  [[nodiscard]] bool gave_up() const { return steps_ < 0; }

 private:
  Clauses either(const Clauses& a, const Clauses& b) {
    Clauses both;
    for (const Condition& x : a) {
      for (const Condition& y : b) {
        if (--steps_ >= 0) both.push_back(x || y);
      }
    }
    return both;
  }

  Clauses split(const Dim& dim, Sign sign) {
    if (!dim.is_known()) steps_ = -1;
    if (--steps_ < 0) return {};
    for (const auto& [coefficient, atom] : terms_of(dim)) {
      if (is_extremum(*atom) && sign != Sign::not_zero) return split_extremum(dim, sign, coefficient, atom);
    }
    if (sign == Sign::not_negative && terms_of(dim).size() == 1) {
      // x // d + k >= 0 is x + k * d >= 0, and k - x // d >= 0 is k * d + d - 1 - x >= 0.
      const auto& [coefficient, atom] = terms_of(dim).front();
      if (const std::int64_t d = constant_divisor(*atom); d != 0 && std::abs(coefficient) == 1) {
        const Dim& x = atom->operands[0];
        return split(at_least(Dim{offset_of(dim)} * d + (coefficient > 0 ? x : d - 1 - x), 0));
      }
    }
    const Condition whole{dim, sign};
    return whole.is_true() ? Clauses{} : Clauses{whole};
  }

  /// min(a, b) >= 0 if both are, and max(a, b) >= 0 if one is. Either is 0 if one of a and b is,
  /// and neither lies beyond.
  Clauses split_extremum(const Dim& dim, Sign sign, std::int64_t coefficient, const AtomPtr& atom) {
    const Dim rest = dim - from_atom(atom, coefficient);
    const bool is_least = (atom->kind == Kind::minimum) == (coefficient > 0);
    Clauses all;
    Clauses one{false};
    for (const Dim& operand : atom->operands) {
      const Dim candidate = coefficient * operand + rest;
      if (is_least || sign == Sign::zero)
        std::ranges::move(split(at_least(is_least ? candidate : -candidate, 0)), std::back_inserter(all));
      if (!is_least || sign == Sign::zero) one = either(one, split(Condition{candidate, sign}));
    }
    if (!is_least || sign == Sign::zero) std::ranges::move(one, std::back_inserter(all));
    return all;
  }

  int steps_ = 128;
};

bool can_split(const Condition::Comparison& comparison) {
  const auto terms = terms_of(comparison.dim);
  return std::ranges::any_of(terms, [&](const Term& term) {
    return is_extremum(*term.atom) || (terms.size() == 1 && constant_divisor(*term.atom) != 0);
  });
}

/// Whether one of its cases equates an extremum of several dims. The clauses would be one for each pair of
/// them.
bool is_among_many(const Condition& condition) {
  const auto compares_many = [](const Term& term) {
    return is_extremum(*term.atom) &&
           std::ranges::count_if(term.atom->operands, [](const Dim& dim) { return !dim.is_constant(); }) > 1;
  };
  return condition.alternatives().size() > 1 && condition.symbols().size() > 2 &&
         std::ranges::any_of(condition.alternatives(), [&](const Condition::Comparison& each) {
           return each.sign == Sign::zero && std::ranges::any_of(terms_of(each.dim), compares_many);
         });
}

}  // namespace

std::vector<Condition> clauses_of(const Condition& condition) {
  if (std::ranges::none_of(condition.alternatives(), can_split) || is_among_many(condition))
    return {condition};
  Splitter splitter;
  Clauses clauses = splitter.split(condition);
  return splitter.gave_up() || std::ranges::any_of(clauses, &Condition::is_false) ? Clauses{condition}
                                                                                  : clauses;
}

}  // namespace strata::detail
