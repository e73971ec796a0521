#pragma once

#include <string>
#include <string_view>

#include "strata/graph/graph.hpp"

/// The text in a picture, as Graphviz's HTML-like labels.
namespace strata::dot {

inline constexpr std::size_t line_length = 64;
inline constexpr std::string_view strong = "#1f2328";
inline constexpr std::string_view quiet = "#656d76";

/// Any bytes as one line of `most` characters, in which they mean nothing to Graphviz or to SVG.
[[nodiscard]] std::string inert(std::string_view bytes, std::size_t most = line_length);

/// The text of a box: a bold title over small lines.
class Label {
 public:
  explicit Label(std::string_view title);

  void add(std::string_view line, std::string_view colour);
  /// The first few, and how many more there are.
  void add_some(const Strings& lines, std::string_view colour = strong);
  [[nodiscard]] std::string html() const;

 private:
  std::string rows_;
};

/// The parameters that are not the default.
[[nodiscard]] Strings parameter_lines(const Layer& layer);
[[nodiscard]] Strings message_lines(const Diagnostic& diagnostic);
/// The elements of a short list or a scalar; otherwise the value's name and type.
[[nodiscard]] std::string side_input_line(const Value& value);

}  // namespace strata::dot
