#pragma once

#include "strata/report/diff.hpp"

namespace strata::report {

/// The elements of a short constant; otherwise its type.
[[nodiscard]] std::string constant_text(const Value& constant);

/// For two constants that differ: their texts or, if those are alike, the first element that is not.
[[nodiscard]] Change constant_change(std::string subject, const Value& before, const Value& after);

/// The same for two values of one field.
[[nodiscard]] Change field_change(const std::string& name, const Field::Data& before,
                                  const Field::Data& after);

}  // namespace strata::report
