#pragma once

#include <string_view>

#include "strata/graph/dim.hpp"

namespace strata {

/// The dim that `to_string` prints as `formula`, with symbols that may be any size; unknown if there is none.
[[nodiscard]] Dim read_formula(std::string_view formula);

}  // namespace strata
