#pragma once

#include <algorithm>

#include "strata/graph/descriptor.hpp"

namespace strata::report {

/// The characters of UTF-8 text.
inline std::size_t width_of(std::string_view cell) {
  return static_cast<std::size_t>(
      std::ranges::count_if(cell, [](unsigned char c) { return (c & 0xC0U) != 0x80; }));
}

/// Adds a word to the last of `lines`, or starts a new line if that would grow past `width`.
inline void wrap(Strings& lines, std::string_view word, std::size_t width) {
  if (lines.empty() || lines.back().size() + word.size() >= width) {
    lines.emplace_back(word);
  } else {
    lines.back().append(" ").append(word);
  }
}

}  // namespace strata::report
