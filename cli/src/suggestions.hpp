#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace strata::cli {

/// "; did you mean 'a' or 'b'?", with the few of `names` that `wanted` is most likely a slip for.
/// With none, it points to `strata dump`.
std::string suggestion(std::string_view wanted, const std::vector<std::string_view>& names);

}  // namespace strata::cli
