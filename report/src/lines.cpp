#include "lines.hpp"

namespace strata::report {
namespace {

/// The bytes of the character or the colour code that starts the text.
std::size_t unit_length(std::string_view rest) {
  if (rest.starts_with('\x1b')) return std::min(rest.find('m'), rest.size() - 1) + 1;
  return std::max<std::size_t>(detail::utf8_length(rest), 1);
}

/// Where to break a line so that its start fits; its size if all of it does.
std::size_t break_in(std::string_view line, std::size_t width) {
  std::size_t end = 0;
  for (std::size_t used = 0; end < line.size() && (used < width || line[end] == '\x1b');) {
    used += line[end] == '\x1b' ? 0 : 1;
    end += unit_length(line.substr(end));
  }
  if (end == line.size()) return end;
  // Between two columns is better than within one, unless that leaves the line mostly empty.
  for (const std::string_view gap : {"  ", " "}) {
    const std::size_t space = line.rfind(gap, end);
    if (space != std::string_view::npos && space > std::max(end / 2, line.find_first_not_of(' ')))
      return space;
  }
  return end;
}

}  // namespace

std::size_t width_of(std::string_view cell) {
  auto width = static_cast<std::size_t>(
      std::ranges::count_if(cell, [](unsigned char c) { return (c & 0xC0U) != 0x80; }));
  for (std::size_t at = cell.find('\x1b'); at != std::string_view::npos; at = cell.find('\x1b', at + 1))
    width -= std::min(width, unit_length(cell.substr(at)));
  return width;
}

std::string tail_of(std::string_view cell, std::size_t width) {
  const std::size_t whole = width_of(cell);
  if (whole <= width) return std::string{cell};
  for (std::size_t left = whole; left >= std::max<std::size_t>(width, 1); --left)
    cell.remove_prefix(unit_length(cell));
  return "…" + std::string{cell};
}

std::string fitted(std::string line, std::size_t width, std::size_t hanging) {
  if (width == 0 || line.size() <= width) return line;
  hanging = std::min(hanging, width / 2);
  std::string lines;
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t end = break_in(rest, lines.empty() ? width : width - hanging);
    const std::string_view part = rest.substr(0, end);
    if (!lines.empty()) lines.append(1, '\n').append(hanging, ' ');
    lines += part.substr(0, part.find_last_not_of(' ') + 1);
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
  }
  return lines;
}

}  // namespace strata::report
