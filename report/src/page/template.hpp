#pragma once

#include <string_view>

namespace strata::report {

/// The page with its style and scripts, which the build makes from report/page/.
[[nodiscard]] std::string_view page_template();

/// Where in it the model's JSON belongs.
inline constexpr std::string_view page_data_mark = "{{data}}";

}  // namespace strata::report
