#pragma once

#include <span>
#include <string_view>

namespace strata::description {

struct Shipped {
  /// `opencv:4.14`.
  std::string_view name;
  std::string_view json;
};

/// The files in targets/engines/, sorted by engine and version. The build writes this function.
[[nodiscard]] std::span<const Shipped> shipped();

}  // namespace strata::description
