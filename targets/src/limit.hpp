#pragma once

#include "strata/graph/fields.hpp"

namespace strata::description {

/// The values that something may have: those listed or, without a list, the numbers in a range.
struct Limit {
  std::optional<std::vector<Field::Data>> listed;
  std::optional<double> min;
  std::optional<double> max;
};

/// A limit on a list holds for each entry, unless it lists whole lists.
[[nodiscard]] bool allows(const Limit& limit, const Field::Data& value);
/// `1 or 2`, `at most 7`.
[[nodiscard]] std::string allowed_by(const Limit& limit);

}  // namespace strata::description
