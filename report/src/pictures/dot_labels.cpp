#include "pictures/dot_labels.hpp"

#include <algorithm>

#include "dim_texts.hpp"
#include "layer_title.hpp"
#include "lines.hpp"

namespace strata::dot {

using report::wrap;

std::string inert(std::string_view bytes, std::size_t most) {
  const std::string shown = printable(bytes.substr(0, 4 * (most + 1)));
  std::string escaped;
  std::string_view rest = shown;
  for (std::size_t count = 0; !rest.empty(); ++count) {
    if (count == most) return escaped + "…";
    const std::string_view character = rest.substr(0, detail::utf8_length(rest));
    rest.remove_prefix(character.size());
    if (character == "\\") {
      escaped += "\\\\";
    } else if (character.find_first_of("&<>\"[]") == 0) {
      // Graphviz reads labels as XML, in which "]]>" is special too.
      escaped += text("&#{};", int{character.front()});
    } else {
      escaped += character == "\uFFFE" || character == "\uFFFF" ? "\uFFFD" : character;
    }
  }
  return escaped.empty() ? " " : escaped;
}

Label::Label(std::string_view title) : rows_(text("<tr><td><b>{}</b></td></tr>", inert(title))) {}

void Label::add(std::string_view line, std::string_view colour) {
  rows_ += text(R"(<tr><td><font point-size="10" color="{}">{}</font></td></tr>)", colour, inert(line));
}

void Label::add_some(const Strings& lines, std::string_view colour) {
  constexpr std::size_t most = 8;
  for (std::size_t i = 0; i < std::min(lines.size(), most); ++i) add(lines[i], colour);
  if (lines.size() > most) add(text("and {} more", lines.size() - most), colour);
}

std::string Label::html() const {
  return text(R"(<<table border="0" cellspacing="0" cellpadding="1">{}</table>>)", rows_);
}

Strings parameter_lines(const Layer& layer) {
  Strings lines;
  for (const Field& field : telling_fields(layer))
    wrap(lines, text("{}={}", field.name, field.value), line_length * 2 / 3);
  return lines;
}

std::string side_input_line(const Value& value) {
  const Contents contents = report::short_contents(value);
  if (!contents.is_complete()) {
    // The end of a long name tells more than its start.
    const std::string_view name = value.name();
    return text("{} {}", name.size() > line_length / 2 ? name.substr(name.find_last_of("./") + 1) : name,
                value.type());
  }
  Strings elements;
  for (const Element& element : *contents.elements()) elements.push_back(to_string(element));
  return value.shape().rank() == 0 ? join(elements) : text("{}", elements);
}

Strings message_lines(const Diagnostic& diagnostic) {
  Strings lines{text("{}[{}]", diagnostic.severity, code_name(diagnostic.code))};
  const std::string_view message = diagnostic.message;
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find(' ', start), message.size());
    wrap(lines, message.substr(start, end - start), line_length * 7 / 8);
    start = end + 1;
  }
  return lines;
}

}  // namespace strata::dot
