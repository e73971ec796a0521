#pragma once

// Arithmetic on floats, multiplied out. Exporters order and group a formula in many ways, and put its
// constants in many places; all of those give the same polynomial.
//
// Only a value with a single reader is opened. So a formula's variable, which it reads twice, stays a
// variable, and all that was opened goes when the formula is replaced.

#include "strata/passes/rewriter.hpp"

namespace strata::fusion {

struct Factor {
  const Value* value;
  /// 1, -1, or a half of either. A square is two factors.
  double power = 1;

  friend bool operator==(const Factor&, const Factor&) = default;
};

struct Monomial {
  double coefficient = 1;
  std::vector<Factor> factors{};
};

class Polynomial {
 public:
  /// Of a value that its one reader is about to take in; a plain variable if it has more.
  [[nodiscard]] static Polynomial of(const Rewriter& r, const Value* value);
  /// Of a value that is to be replaced, whoever reads it.
  [[nodiscard]] static Polynomial at(const Rewriter& r, const Value* value);

  [[nodiscard]] std::span<const Monomial> terms() const { return terms_; }
  /// The coefficient of the term with these factors, in any order; 0 if there is none.
  [[nodiscard]] double coefficient(const std::vector<Factor>& factors) const;
  /// Whether it has these terms and no others, as nearly as constants of this dtype can.
  [[nodiscard]] bool is(const std::vector<Monomial>& terms, DataType dtype) const;
  /// Each distinct factor.
  [[nodiscard]] std::vector<Factor> factors() const;

 private:
  class Reader;

  std::vector<Monomial> terms_;
};

}  // namespace strata::fusion
