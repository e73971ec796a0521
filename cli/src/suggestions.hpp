#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace strata::cli {

/// "; did you mean 'a' or 'b'?", with the few of `names` that `wanted` is most likely a slip for.
/// With none, it points to the command `lister`.
std::string suggestion(std::string_view wanted, const std::vector<std::string_view>& names,
                       std::string_view lister = "strata dump");

}  // namespace strata::cli
