#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace strata::report {

/// "; did you mean 'a' or 'b'?", with the few of `names` that `wanted` is most likely a slip for.
/// With none, it is `otherwise`.
[[nodiscard]] std::string suggestion(std::string_view wanted, const std::vector<std::string_view>& names,
                                     std::string_view otherwise = "; `strata dump` lists them");

}  // namespace strata::report
