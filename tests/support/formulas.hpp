#pragma once

#include <random>
#include <string>
#include <vector>

#include "strata/graph/dim.hpp"

namespace strata::test {

/// The value of a Python expression in plain integers, with 1 for true; nothing if it divides by zero.
/// It shares no code with the algebra, and also knows `ceil_div` and `trunc_div`.
std::optional<std::int64_t> evaluate_python(std::string_view expression, const Sizes& sizes);

/// A simplified formula, and the operations that made it as an expression for `evaluate_python`.
struct Formula {
  Dim dim;
  std::string recipe;
};

/// Formulas in four symbols: `a` is positive, `b` may be zero, `c` may be negative, and `k` is at most `a`.
class RandomFormulas {
 public:
  explicit RandomFormulas(unsigned seed) : engine_(seed) {}

  Formula formula(int depth);
  /// A size for each symbol, often at one of its bounds.
  Sizes sizes();

 private:
  std::int64_t between(std::int64_t low, std::int64_t high);
  Formula leaf();

  std::mt19937 engine_;
};

}  // namespace strata::test
