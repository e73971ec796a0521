#pragma once

#include <string_view>
#include <vector>

#include "strata/graph/descriptor.hpp"

namespace strata::cli {

/// The few of `names` that `wanted` is most likely a slip for, the closest first.
Strings closest_names(std::string_view wanted, const std::vector<std::string_view>& names);

}  // namespace strata::cli
