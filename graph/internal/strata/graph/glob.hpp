#pragma once

#include <string_view>

namespace strata {

/// Whether the pattern matches all of the name. `*` stands for any text, slashes included, and `?` for one
/// character. All else stands for itself, as names often hold brackets.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view name);

}  // namespace strata
