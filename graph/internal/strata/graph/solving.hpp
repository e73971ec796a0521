#pragma once

// What solving conditions needs to know of the inside of formulas.

#include <optional>
#include <vector>

#include "strata/graph/condition.hpp"

namespace strata::detail {

/// The `count` integers `first`, `first + step`, ...
struct Progression {
  std::int64_t first;
  std::int64_t step;
  std::int64_t count;

  [[nodiscard]] std::int64_t at(std::int64_t index) const { return first + step * index; }
  [[nodiscard]] std::int64_t last() const { return at(count - 1); }
};

/// How a formula in one symbol behaves while that symbol runs through some sizes.
struct Course {
  /// Its values at the first `values.count` sizes.
  Progression values;
  /// If above 1, the values rise evenly only from each size to the one this many further on.
  std::int64_t period = 1;
  /// Whether it multiplies or divides two things that both change.
  bool is_curved = false;
};

/// Nothing if the arithmetic fails. A periodic or curved course holds for the first size alone.
[[nodiscard]] std::optional<Course> follow(const Dim& dim, const Progression& sizes);

/// The same formula or, if it has one symbol and is a line at each remainder of that, perhaps a shorter one.
[[nodiscard]] Dim shortened_by_remainders(const Dim& dim);

/// A formula whose square this is, as polynomials; otherwise unknown. It may be negative.
[[nodiscard]] Dim square_root(const Dim& dim);

/// The symbols and operations in a formula, on which the time to work with it depends.
[[nodiscard]] std::size_t length_of(const Dim& dim);

/// Conditions that together say the same, with `min`, `max` and rounding taken apart where that is short.
[[nodiscard]] std::vector<Condition> clauses_of(const Condition& condition);

}  // namespace strata::detail
