#include "strata/report/formats.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "strata/graph/letters.hpp"
#include "strata/graph/text.hpp"

namespace strata::report {
namespace {

struct FormatRow {
  Format format;
  std::string_view extension;
  std::string_view other_extension{};
  bool is_picture = false;
  bool is_binary = false;
};

constexpr std::array format_rows{
    FormatRow{.format = Format::text, .extension = ".txt"},
    FormatRow{.format = Format::json, .extension = ".json"},
    FormatRow{.format = Format::html, .extension = ".html", .other_extension = ".htm", .is_picture = true},
    FormatRow{.format = Format::svg, .extension = ".svg", .is_picture = true},
    FormatRow{.format = Format::png, .extension = ".png", .is_picture = true, .is_binary = true},
    FormatRow{.format = Format::dot, .extension = ".dot", .other_extension = ".gv", .is_picture = true},
};

const FormatRow& row_of(Format format) { return *std::ranges::find(format_rows, format, &FormatRow::format); }

std::string extension_of(const std::string& path) {
  return detail::lower_case(std::filesystem::path{path}.extension().string());
}

std::string picture_extensions() {
  std::vector<std::string_view> extensions;
  for (const FormatRow& row : format_rows) {
    if (row.is_picture) extensions.push_back(row.extension);
  }
  return join(extensions, " or ");
}

}  // namespace

bool is_picture(Format format) { return row_of(format).is_picture; }
bool is_binary(Format format) { return row_of(format).is_binary; }

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  names.reserve(format_rows.size());
  for (const FormatRow& row : format_rows) names.emplace_back(to_string(row.format));
  return names;
}

Format format_named(std::string_view name) {
  for (const FormatRow& row : format_rows) {
    if (to_string(row.format) == name) return row.format;
  }
  throw std::invalid_argument(
      text("there is no format '{}'; the formats are: {}", name, join(format_names())));
}

std::optional<Format> format_by_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  for (const FormatRow& row : format_rows) {
    if (!extension.empty() && (extension == row.extension || extension == row.other_extension))
      return row.format;
  }
  return std::nullopt;
}

Format format_of(const std::string& path) {
  const std::string extension = extension_of(path);
  for (const std::string_view other : {".pdf", ".jpg", ".jpeg", ".gif"}) {
    if (extension == other)
      throw std::invalid_argument(
          text("Strata writes no {}; pictures are {}", other.substr(1), picture_extensions()));
  }
  return format_by_extension(path).value_or(Format::text);
}

Format picture_format_of(const std::string& path) {
  if (const auto format = format_by_extension(path); format && is_picture(*format)) return *format;
  throw std::invalid_argument(text("the name of the picture must end in {}", picture_extensions()));
}

}  // namespace strata::report
