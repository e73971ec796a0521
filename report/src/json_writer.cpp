#include "strata/report/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <utility>

namespace strata::report {
namespace {

bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

void append_escaped(std::string& out, std::string_view string) {
  constexpr std::string_view digits = "0123456789abcdef";
  while (true) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(string, is_plain) - string.begin());
    out.append(string.substr(0, plain));
    string.remove_prefix(plain);
    if (string.empty()) return;

    const auto byte = static_cast<unsigned char>(string.front());
    const std::size_t length = detail::utf8_length(string);
    const std::string_view character = string.substr(0, std::max<std::size_t>(length, 1));
    if (length == 0) {
      out += {'\\', '\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else if (byte == '"' || byte == '\\') {
      out += {'\\', string.front()};
    } else if (printable(character) == character) {
      out += character;
    } else {
      // Control characters have at most three bytes, so one escape holds them.
      unsigned code = length == 1 ? byte : byte & (0x7FU >> length);
      for (const char next : character.substr(1))
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
      out += {'\\',
              'u',
              digits[code >> 12U],
              digits[code >> 8U & 15U],
              digits[code >> 4U & 15U],
              digits[code & 15U]};
    }
    string.remove_prefix(character.size());
  }
}

}  // namespace

void JsonWriter::new_line() { buffer_.append(1, '\n').append(2 * levels_.size(), ' '); }

void JsonWriter::separate() {
  if (std::exchange(after_key_, false) || levels_.empty()) return;
  Level& level = levels_.back();
  if (!std::exchange(level.empty, false)) buffer_ += level.style == Style::lines ? "," : ", ";
  if (level.style == Style::lines) new_line();
}

JsonWriter& JsonWriter::open(char opener, char closer, Style style) {
  separate();
  buffer_ += opener;
  levels_.push_back({closer, style});
  return *this;
}

JsonWriter& JsonWriter::end() {
  constexpr std::size_t block = std::size_t{1} << 16U;
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.style == Style::lines && !level.empty) new_line();
  buffer_ += level.closer;
  if (levels_.empty()) buffer_ += '\n';
  if (levels_.empty() || buffer_.size() > block) {
    out_ << buffer_;
    buffer_.clear();
  }
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  buffer_ += ": ";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view string) {
  separate();
  buffer_ += '"';
  append_escaped(buffer_, string);
  buffer_ += '"';
  return *this;
}

template <std::floating_point T>
JsonWriter& JsonWriter::shortest(T number) {
  std::array<char, 32> buffer{};
  const std::string_view digits{buffer.data(),
                                std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr};
  return std::isfinite(number) ? literal(digits) : value(digits);
}

JsonWriter& JsonWriter::value(double number) { return shortest(number); }
JsonWriter& JsonWriter::value(float number) { return shortest(number); }

JsonWriter& JsonWriter::literal(std::string_view token) {
  separate();
  buffer_ += token;
  return *this;
}

void write_location(JsonWriter& json, const Location& location) {
  json.field("node", location.node).field("op_type", location.op_type).field("path", location.path);
}

void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics) {
  json.array(JsonWriter::Style::lines);
  for (const auto& [severity, code, location, message] : diagnostics) {
    json.object().field("severity", to_string(severity)).field("code", code_name(code));
    write_location(json, location);
    json.field("message", message).end();
  }
  json.end();
}

}  // namespace strata::report
