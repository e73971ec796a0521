#pragma once

// The forms that a report can take. `formats.cpp` has a row for each.

#include <string>
#include <vector>

#include "strata/graph/enum.hpp"

namespace strata::report {

STRATA_ENUM(Format, text, json, dot, svg, png, html);

[[nodiscard]] bool is_picture(Format format);
[[nodiscard]] bool is_binary(Format format);
[[nodiscard]] std::vector<std::string> format_names();

/// Throws `std::invalid_argument` if there is none.
[[nodiscard]] Format format_named(std::string_view name);
/// The format that the file's extension belongs to, if any.
[[nodiscard]] std::optional<Format> format_by_extension(const std::string& path);
/// The same, or else text. Throws `std::invalid_argument` for the extension of a picture that Strata does not
/// write.
[[nodiscard]] Format format_of(const std::string& path);
/// Throws `std::invalid_argument` unless the extension is that of a picture.
[[nodiscard]] Format picture_format_of(const std::string& path);

}  // namespace strata::report
