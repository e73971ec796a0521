#pragma once

// Arithmetic, multiplied out. Exporters order and group a formula in many ways, and put its constants in many
// places; all of those give the same polynomial. Like terms are never collected and factors never cancel, so
// `x + c - c` and `x * y / y`, which round differently, are not `x`.

#include "rewriter/form.hpp"

namespace strata::match {

template <class Atom>
struct Factor {
  const Atom* atom;
  /// 1, -1, or a half of either. A square is two factors.
  double power = 1;
};

template <class Atom>
struct Monomial {
  double coefficient = 1;
  std::vector<Factor<Atom>> factors{};
  bool is_approximate = false;
};

template <class Atom>
using Polynomial = std::vector<Monomial<Atom>>;

/// Steps through all the ways in which a computation can make its choices, by running it again for each.
class Choices {
 public:
  /// Whether this run takes the second option at its next choice.
  [[nodiscard]] bool takes_second();
  /// Starts the next run. False if there is none.
  [[nodiscard]] bool advance();

 private:
  std::vector<bool> taken_;
  std::size_t next_ = 0;
};

/// Whether the top of the form is multiplied out for values of this dtype. A quotient of integers is not.
[[nodiscard]] bool is_arithmetic(const Node& form, DataType dtype);

/// The form with one choice among its alternatives.
[[nodiscard]] Polynomial<Node> expand(const Node& form, DataType dtype, Choices& choices);

/// The value, with one choice of which layers to multiply out and which constants to take as coefficients.
/// Those layers are appended to `opened`. Nothing if the result is too large to be `wanted`.
[[nodiscard]] std::optional<Polynomial<Value>> expand(const Value& value, const Polynomial<Node>& wanted,
                                                      Choices& choices, std::vector<const Layer*>& opened);

}  // namespace strata::match
