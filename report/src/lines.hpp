#pragma once

#include <algorithm>

#include "strata/graph/descriptor.hpp"
#include "strata/graph/text.hpp"

namespace strata::report {

/// The characters of UTF-8 text. Colours take no room.
[[nodiscard]] std::size_t width_of(std::string_view cell);

/// Adds a word to the last of `lines`, or starts a new line if that would grow past `width`.
inline void wrap(Strings& lines, std::string_view word, std::size_t width) {
  if (lines.empty() || lines.back().size() + word.size() >= width) {
    lines.emplace_back(word);
  } else {
    lines.back().append(" ").append(word);
  }
}

/// "1 layer", "2 layers".
inline std::string counted(std::size_t count, std::string_view noun) {
  return text("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// The end of UTF-8 text, which tells more of a name than its start, in `width` characters.
[[nodiscard]] std::string tail_of(std::string_view cell, std::size_t width);

/// A line, broken at spaces where it can be, so that no part is wider than `width`. Colours take no room, and
/// the later parts are indented by `hanging`. A width of 0 is no limit.
[[nodiscard]] std::string fitted(std::string line, std::size_t width, std::size_t hanging);

namespace ink {
inline constexpr std::string_view bold = "\x1b[1m";
inline constexpr std::string_view faint = "\x1b[2m";
inline constexpr std::string_view cyan = "\x1b[36m";
inline constexpr std::string_view yellow = "\x1b[33m";
}  // namespace ink

/// Gives text a terminal's colour, if that is wanted.
struct Painter {
  bool has_color;

  std::string operator()(std::string_view color, std::string content) const {
    return has_color && !content.empty() ? std::string{color} + content + "\x1b[0m" : std::move(content);
  }
};

}  // namespace strata::report
