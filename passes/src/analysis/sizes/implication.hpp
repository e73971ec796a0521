#pragma once

#include "strata/graph/condition.hpp"

namespace strata::sizes {

/// `name == value`, where the value does not speak of that symbol.
struct Definition {
  std::string name;
  Dim value;

  [[nodiscard]] Condition apply(const Condition& condition) const;
};

/// The condition as the definition of one of its symbols, if it is an equation that says so much.
[[nodiscard]] std::optional<Definition> as_definition(const Condition& condition);

/// Whether `b` holds wherever `a` does. False if Strata cannot tell.
[[nodiscard]] bool implies(const Condition& a, const Condition& b);

/// The condition without those of its alternatives that imply another.
[[nodiscard]] Condition without_special_cases(const Condition& condition);

}  // namespace strata::sizes
