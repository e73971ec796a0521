#include "strata/graph/text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace strata {
namespace {

/// C0 and C1 controls move a terminal's cursor; bidirectional overrides reorder what it shows.
bool is_control(std::string_view character) {
  if (character.size() == 1) return character < " " || character == "\x7f";
  const auto within = [&](std::string_view first, std::string_view last) {
    return first <= character && character <= last;
  };
  // NOLINTNEXTLINE(misc-misleading-bidirectional): these are the characters to look for.
  return within("\u0080", "\u009f") || within("\u2028", "\u202e") || within("\u2066", "\u2069");
}

}  // namespace

std::size_t detail::utf8_length(std::string_view bytes) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  if (bytes.empty()) return 0;
  if (byte(0) < 0x80) return 1;
  const std::size_t length = byte(0) < 0xE0 ? 2 : (byte(0) < 0xF0 ? 3 : 4);
  if (byte(0) < 0xC2 || byte(0) > 0xF4 || bytes.size() < length) return 0;
  char32_t code = byte(0) & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return 0;
    code = code << 6U | (byte(i) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> shortest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < shortest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

std::string printable(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string shown;
  shown.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto first = static_cast<unsigned char>(bytes.front());
    std::size_t length = 1;
    if (first >= ' ' && first <= '~') {
      shown += bytes.front();
    } else if (const std::size_t valid = detail::utf8_length(bytes);
               valid > 0 && !is_control(bytes.substr(0, valid))) {
      shown += bytes.substr(0, length = valid);
    } else {
      shown += {'\\', 'x', digits[first / 16], digits[first % 16]};
    }
    bytes.remove_prefix(length);
  }
  return shown;
}

std::string detail::number_text(double number) {
  std::array<char, 32> digits{};
  char* const first = digits.data();
  char* const last = first + digits.size();
  // Most numbers were floats, whose shortest form is 0.1 rather than 0.10000000149011612.
  const bool is_float =
      std::abs(number) <= std::numeric_limits<float>::max() && static_cast<float>(number) == number;
  return {first, (is_float ? std::to_chars(first, last, static_cast<float>(number))
                           : std::to_chars(first, last, number))
                     .ptr};
}

std::string detail::fill(std::string_view pattern, std::initializer_list<Argument> arguments) {
  std::string filled;
  for (const Argument& argument : arguments) {
    const std::size_t hole = pattern.find("{}");
    if (hole == std::string_view::npos) break;
    filled.append(pattern.substr(0, hole)).append(argument.print(argument.object));
    pattern.remove_prefix(hole + 2);
  }
  return filled.append(pattern);
}

}  // namespace strata
