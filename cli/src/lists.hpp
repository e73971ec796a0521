#pragma once

// Lists and assignments, as users type them in arguments.

#include "verb.hpp"

namespace strata::cli {

std::string_view trimmed(std::string_view word, std::string_view edges = " ");
Strings split(std::string_view list, char separator);
/// The two sides of the last `=`, since a name may hold one itself. A `UsageError` shows `form`.
std::pair<std::string, std::string_view> split_assignment(std::string_view argument, std::string_view form);
/// The parts of `batch=1,height=224`. A comma or space with no assignment on each side is part of a name.
Strings assignments_in(const std::string& argument);

}  // namespace strata::cli
