#pragma once

#include "description.hpp"

namespace strata::description {

// Both throw a `DescriptionError` that names the place of the first mistake.

[[nodiscard]] Description parse(std::string_view json, const std::vector<Descriptor>& own_kinds);
/// One that comes with Strata, or a file.
[[nodiscard]] Description load(std::string_view name);

}  // namespace strata::description
