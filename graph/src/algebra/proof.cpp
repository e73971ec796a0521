// Proves that a formula is never negative, by replacing one atom at a time with a bound of it.

#include <algorithm>

#include "intervals.hpp"
#include "terms.hpp"

namespace strata {

using namespace algebra;

namespace {

/// A minimum that is added, or a maximum that is subtracted, is settled by trying every candidate.
/// That loses nothing, so it goes first. Then outer atoms go before the atoms inside them.
AtomPtr next_atom(const Dim& dim) {
  AtomPtr largest;
  for (const auto& [coefficient, atom] : terms_of(dim)) {
    if (atom->kind == (coefficient > 0 ? Kind::minimum : Kind::maximum)) return atom;
    for (const AtomPtr& factor : factors_of(atom)) {
      if (!largest || factor->size > largest->size) largest = factor;
      if (largest->size == 1 && factor->symbol && factor->symbol->limit.is_known()) largest = factor;
    }
  }
  return largest;
}

class Prover {
 public:
  bool never_negative(const Dim& dim) {
    const Bounds bounds = dim.bounds();
    if (bounds.low >= 0) return true;
    if (bounds.high < 0 || sample_of(dim).value_or(0) < 0 || !dim.is_known() || is_settled_by_bounds(dim) ||
        --steps_ < 0)
      return false;

    const AtomPtr atom = next_atom(dim);
    const Split parts = split(dim, atom);
    const auto holds_at = [&](const Dim& value) {
      return never_negative(value * parts.cofactor + parts.rest);
    };
    const bool grows = never_negative(parts.cofactor);
    const bool shrinks = !grows && never_negative(-parts.cofactor);

    if (is_extremum(*atom)) {
      const bool one_is_enough = atom->kind == Kind::maximum ? grows : shrinks;
      return one_is_enough ? std::ranges::any_of(atom->operands, holds_at)
                           : std::ranges::all_of(atom->operands, holds_at);
    }
    if (!grows && !shrinks) return false;
    if (const std::int64_t d = constant_divisor(*atom)) {
      // x - (d - 1) <= d * (x // d) <= x. An integer above -1 is not negative, hence the last d - 1.
      const Dim scaled = grows ? atom->operands[0] - (d - 1) : atom->operands[0];
      if (never_negative(scaled * parts.cofactor + d * parts.rest + (d - 1))) return true;
    } else if (shrinks && holds_at(upper_formula(*atom))) {
      return true;
    }
    const std::int64_t worst = grows ? atom->bounds.low : atom->bounds.high;
    return is_finite(worst) && holds_at(worst);
  }

 private:
  /// Intervals are exact for a sum of independent symbols.
  static bool is_settled_by_bounds(const Dim& dim) {
    return std::ranges::all_of(terms_of(dim), [](const Term& term) {
      return term.atom->symbol && !term.atom->symbol->limit.is_known();
    });
  }

  Dim upper_formula(const Atom& atom) {
    if (atom.symbol) return atom.symbol->limit;
    if (!never_negative(atom.operands[1])) return {};
    if (atom.kind == Kind::remainder) return atom.operands[1] - 1;
    return never_negative(atom.operands[0]) ? atom.operands[0] : Dim{};
  }

  int steps_ = 64;
};

}  // namespace

bool surely_at_least(const Dim& a, const Dim& b) {
  if (!a.is_known() || !b.is_known()) return false;
  if (Access::terms(a) == Access::terms(b)) return offset_of(a) >= offset_of(b);
  if (const Sample x = sample_of(a), y = sample_of(b); x && y && *x < *y) return false;
  const Bounds left = a.bounds();
  const Bounds right = b.bounds();
  if (is_finite(left.low) && left.low >= right.high) return true;
  if (left.low < right.low && b.is_constant() && terms_of(a).size() == 1 && terms_of(a)[0].atom->size == 1)
    return false;
  return left.high >= right.low && Prover{}.never_negative(a - b);
}

bool surely_equal(const Dim& a, const Dim& b) {
  if (const Sample x = sample_of(a), y = sample_of(b); x && y && *x != *y) return false;
  return a == b || (surely_at_least(a, b) && surely_at_least(b, a));
}

}  // namespace strata
