#pragma once

#include <string_view>

namespace strata {

/// The release of the library, such as "1.0.0".
[[nodiscard]] std::string_view version();

}  // namespace strata
