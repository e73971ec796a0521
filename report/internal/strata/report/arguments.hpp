#pragma once

// Lists, assignments and sizes as users type them, for the command and for Python's.
// What is malformed throws an `OptionError`.

#include "strata/parser/parser.hpp"

namespace strata::report {

[[nodiscard]] Strings split(std::string_view list, char separator);
/// The two sides of the last `=`, since a name may hold one itself. The error shows `form`.
[[nodiscard]] std::pair<std::string, std::string_view> split_assignment(std::string_view argument,
                                                                        std::string_view form);
/// The parts of `batch=1,height=224`. A comma or space with no assignment on each side is part of a name.
[[nodiscard]] Strings assignments_in(const std::string& argument);

/// The options that the arguments of `--dim` and `--shape` stand for.
[[nodiscard]] ParseOptions read_size_arguments(const Strings& dims, const Strings& shapes);

}  // namespace strata::report
