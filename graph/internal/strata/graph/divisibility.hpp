#pragma once

#include "strata/graph/dim.hpp"

namespace strata::detail {

/// Whether `whole` is `formula` times another, as polynomials. False if `formula` is a number.
[[nodiscard]] bool is_factor(const Dim& formula, const Dim& whole);

}  // namespace strata::detail
