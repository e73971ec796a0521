#pragma once

// The canonical form of a formula: a constant plus a sum of atoms, each with a coefficient.
// `x % n` for a number n is held as `x - n * (x // n)`, so that it cancels against divisions.

#include <compare>
#include <span>

#include "strata/graph/dim.hpp"
#include "strata/graph/overflow.hpp"

namespace strata::algebra {

struct Atom;
using AtomPtr = std::shared_ptr<const Atom>;

enum class Kind : std::uint8_t { symbol, quotient, remainder, minimum, maximum, product };

/// A formula's value at one fixed choice of sizes. One comparison of samples refutes most claims that
/// are false, which would otherwise use up a whole search for a proof.
using Sample = std::optional<std::int64_t>;

struct Atom {
  Kind kind = Kind::symbol;
  std::size_t size = 1;
  /// Of operations inside each other.
  std::size_t depth = 0;
  Bounds bounds{};
  Sample sample{};
  /// The same for atoms that compare equal.
  std::uint64_t hash = 0;
  std::unique_ptr<const Symbol> symbol{};
  /// Numerator and divisor, or the sorted candidates of a minimum or maximum.
  Dims operands{};
  /// For a product: two or more other atoms, sorted.
  std::vector<AtomPtr> factors{};
};

struct Term {
  std::int64_t coefficient;
  AtomPtr atom;
};

struct Terms {
  /// Never empty; sorted by atom, highest degree first.
  std::vector<Term> list;
  std::size_t size = 0;
  Bounds bounds{};
  Sample sample{};
};

struct Access {
  static const Terms* terms(const Dim& dim) { return dim.terms_.get(); }
  static std::int64_t offset(const Dim& dim) { return dim.offset_; }
  static Dim make(std::shared_ptr<const Terms> terms, std::int64_t offset) {
    Dim dim{offset};
    dim.terms_ = std::move(terms);
    return dim;
  }
  static Dim with_offset(const Dim& dim, std::int64_t offset) { return make(dim.terms_, offset); }
};

inline std::int64_t offset_of(const Dim& dim) { return Access::offset(dim); }
/// `a + scale * b`; nothing if a part is missing or it overflows.
inline Sample add_samples(Sample a, Sample scale, Sample b) {
  std::int64_t sum = 0;
  const bool fits =
      a && scale && b && !detail::product_overflows(*scale, *b, sum) && !detail::sum_overflows(*a, sum, sum);
  return fits ? Sample{sum} : std::nullopt;
}
inline Sample sample_of(const Dim& dim) {
  return dim.is_constant() ? offset_of(dim) : add_samples(offset_of(dim), 1, Access::terms(dim)->sample);
}
inline std::span<const Term> terms_of(const Dim& dim) {
  return dim.is_constant() ? std::span<const Term>{} : Access::terms(dim)->list;
}
inline std::span<const AtomPtr> factors_of(const AtomPtr& atom) {
  return atom->kind == Kind::product ? std::span{atom->factors} : std::span{&atom, 1};
}
/// Null unless the formula is just a symbol.
inline const Symbol* as_symbol(const Dim& dim) {
  const auto terms = terms_of(dim);
  return terms.size() == 1 && terms[0].coefficient == 1 && offset_of(dim) == 0 ? terms[0].atom->symbol.get()
                                                                               : nullptr;
}
inline bool is_extremum(const Atom& atom) { return atom.kind == Kind::minimum || atom.kind == Kind::maximum; }
/// The function that joins the operands of a quotient, remainder, minimum or maximum.
inline auto combiner(Kind kind) {
  return kind == Kind::quotient    ? floor_div
         : kind == Kind::remainder ? mod
         : kind == Kind::minimum   ? min
                                   : max;
}
/// The divisor of a quotient by a number, which is at least 2; otherwise 0.
inline std::int64_t constant_divisor(const Atom& atom) {
  return atom.kind == Kind::quotient ? atom.operands[1].constant().value_or(0) : 0;
}

/// Graded lexicographic order, which is what makes long division of formulas end.
std::strong_ordering compare(const AtomPtr& a, const AtomPtr& b);
std::strong_ordering compare(const Dim& a, const Dim& b);

/// Gives the atom its hash, and makes it immutable.
AtomPtr finished(Atom atom);
/// A formula from sorted terms with distinct atoms.
Dim from_terms(std::vector<Term> terms, std::int64_t offset);
Dim from_atom(AtomPtr atom, std::int64_t coefficient = 1);
/// An operation on `operands` as it stands, with no simplification.
Dim operation(Kind kind, Dims operands, Bounds bounds);
/// `coefficient` times the product of sorted `factors`.
Dim monomial(std::int64_t coefficient, std::vector<AtomPtr> factors);
/// The greatest common divisor of the terms' coefficients; 0 for a number.
std::int64_t common_coefficient(const Dim& dim);

/// `dim == atom * cofactor + rest`, where no term of `rest` has the atom as a factor.
struct Split {
  Dim cofactor;
  Dim rest;
};
Split split(const Dim& dim, const AtomPtr& atom);

/// `a / b`, if the division leaves no remainder as polynomials.
std::optional<Dim> divide_exactly(const Dim& a, const Dim& b);

/// `dim` as `(atom + shift) * cofactor`, if it is such a product.
std::optional<std::pair<Dim, Dim>> factor_out(const Dim& dim, const AtomPtr& atom);

/// `dim == scale * (dividend % divisor) + rest`, for the reader who would write it so.
struct Remainder {
  std::int64_t scale;
  Dim dividend;
  std::int64_t divisor;
  Dim rest;
};
std::optional<Remainder> find_remainder(const Dim& dim);

/// Python's `//` and `%`, for a divisor that is not 0 and a result that fits.
constexpr std::int64_t floor_quotient(std::int64_t a, std::int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}
constexpr std::int64_t floor_remainder(std::int64_t a, std::int64_t b) {
  if (b == -1) return 0;
  return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
}

}  // namespace strata::algebra
