#pragma once

#include <concepts>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "strata/graph/diagnostic.hpp"

namespace strata::report {

/// Streams JSON, so that a large graph is never held twice.
class JsonWriter {
 public:
  /// Whether each entry of an object or array gets a line of its own.
  enum class Style : std::uint8_t { compact, lines };
  using enum Style;

  explicit JsonWriter(std::ostream& out) : out_(out) {}

  JsonWriter& object(Style style = Style::compact) { return open('{', '}', style); }
  JsonWriter& array(Style style = Style::compact) { return open('[', ']', style); }
  /// Closes the innermost object or array. Closing the outermost writes out all that is left.
  JsonWriter& end();
  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become the text `\xNN`.
  JsonWriter& value(std::string_view string);
  JsonWriter& value(const char* string) { return value(std::string_view{string}); }
  JsonWriter& value(bool flag) { return literal(flag ? "true" : "false"); }
  /// Infinities and NaN become strings.
  JsonWriter& value(double number);
  JsonWriter& value(float number);
  template <std::integral T>
  JsonWriter& value(T number) {
    return literal(std::to_string(number));
  }
  JsonWriter& null() { return literal("null"); }

  template <class T>
  JsonWriter& field(std::string_view name, const T& content) {
    return key(name).value(content);
  }
  template <class Range>
  JsonWriter& list(const Range& items) {
    array();
    for (const auto& item : items) value(item);
    return end();
  }

 private:
  struct Level {
    char closer;
    Style style;
    bool empty = true;
  };

  JsonWriter& open(char opener, char closer, Style style);
  JsonWriter& literal(std::string_view token);
  template <std::floating_point T>
  JsonWriter& shortest(T number);
  void separate();
  void new_line();

  std::ostream& out_;
  std::string buffer_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

/// The fields "node", "op_type" and "path" of the open object.
void write_location(JsonWriter& json, const Location& location);
/// An array with an object for each diagnostic.
void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics);

}  // namespace strata::report
