#include "strata/report/dot.hpp"

#include <algorithm>
#include <array>
#include <ostream>
#include <unordered_map>

#include "layer_title.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/data_flow.hpp"

namespace strata {
namespace {

constexpr std::size_t line_length = 64;
/// Of each sort in one box: parameters, constants, and the lines of messages.
constexpr std::size_t most_lines = 8;

struct Colours {
  std::string_view fill;
  std::string_view border;
};

constexpr Colours plain{"#ffffff", "#8c959f"};
constexpr Colours computing{"#ddf4ff", "#218bff"};
constexpr Colours interface{"#dafbe1", "#2da44e"};
constexpr Colours noted{"#eaeef2", "#57606a"};
constexpr Colours warned{"#fff8c5", "#bf8700"};
constexpr Colours faulty{"#ffebe9", "#cf222e"};
constexpr std::array frame_colours{Colours{"#fbefff", "#8250df"}, Colours{"#fff1e5", "#bc4c00"},
                                   Colours{"#e6fffb", "#1b7c83"}};

/// Any bytes as one line of an HTML-like label, in which they mean nothing to Graphviz or to SVG.
std::string inert(std::string_view bytes, std::size_t most = line_length) {
  const std::string shown = printable(bytes.substr(0, 4 * (most + 1)));
  std::string escaped;
  std::string_view rest = shown;
  for (std::size_t count = 0; !rest.empty(); ++count) {
    if (count == most) return escaped + "…";
    const std::string_view character = rest.substr(0, utf8_length(rest));
    rest.remove_prefix(character.size());
    if (character == "\\") {
      escaped += "\\\\";
    } else if (character.find_first_of("&<>\"[]") == 0) {
      // Graphviz drops a "]" that stands alone, and XML refuses "]]>".
      escaped += text("&#{};", int{character.front()});
    } else {
      escaped += character == "\uFFFE" || character == "\uFFFF" ? "\uFFFD" : character;
    }
  }
  return escaped.empty() ? " " : escaped;
}

/// The text of a box: a bold title over small lines.
class Label {
 public:
  explicit Label(std::string_view title) : rows_(text("<tr><td><b>{}</b></td></tr>", inert(title))) {}

  void add(std::string_view line, std::string_view colour = "#1f2328") {
    rows_ += text(R"(<tr><td><font point-size="10" color="{}">{}</font></td></tr>)", colour, inert(line));
  }
  void add_quiet(std::string_view line) { add(line, "#656d76"); }

  void add_some(const Strings& lines, std::string_view colour = "#1f2328") {
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) add(lines[i], colour);
    if (lines.size() > most_lines) add(text("and {} more", lines.size() - most_lines), colour);
  }

  [[nodiscard]] std::string html() const {
    return text(R"(<<table border="0" cellspacing="0" cellpadding="1">{}</table>>)", rows_);
  }

 private:
  std::string rows_;
};

/// Adds a word to the last of `lines`, or starts a new line if that would grow past `width`.
void wrap(Strings& lines, std::string_view word, std::size_t width) {
  if (lines.empty() || lines.back().size() + word.size() >= width) {
    lines.emplace_back(word);
  } else {
    lines.back().append(" ").append(word);
  }
}

Strings parameter_lines(const Layer& layer) {
  const auto* opaque = layer.as<Opaque>();
  Strings lines;
  for (const Field& field : opaque ? opaque->attributes : layer.descriptor().changed_fields()) {
    // Exporters spell out these defaults.
    const auto* list = std::get_if<Ints>(&field.value);
    const auto all_are = [&](std::int64_t usual) {
      return list && std::ranges::count(*list, usual) == std::ssize(*list);
    };
    const bool is_usual = field.name == "pads"
                              ? all_are(0)
                              : (field.name == "strides" || field.name == "dilations") && all_are(1);
    if (!is_usual && !names_operation(field) && field.name != "captures")
      wrap(lines, text("{}={}", field.name, field.value), line_length * 2 / 3);
  }
  return lines;
}

/// The elements of a short list or a scalar; otherwise the value's name and type.
std::string side_input_line(const Value& value) {
  const bool is_short =
      value.shape().rank() <= 1 && surely_at_least(is_integer(value.dtype()) ? 8 : 1, value.shape().count());
  const Contents contents = is_short ? value.contents() : Contents{};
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

class Picture {
 public:
  Picture(std::ostream& out, const Graph& graph, const DotOptions& options)
      : out_(out),
        graph_(graph),
        is_aside_(from_constants_and_sizes(graph)),
        is_drawn_(graph.layers().size()),
        has_source_(graph.values().size()),
        is_whole_(!options.layers) {
    for (const Diagnostic& diagnostic : graph.diagnostics())
      diagnostics_[to_string(diagnostic.location)].push_back(&diagnostic);
    if (options.layers) {
      for (const Layer* layer : *options.layers) is_drawn_.at(layer->index()) = true;
      return;
    }
    for (const Layer* layer : graph.layers())
      is_drawn_[layer->index()] = !is_aside(*layer) || !diagnostics_at(*layer).empty();
    for (const Value* output : graph.outputs()) {
      if (output->producer()) is_drawn_[output->producer()->index()] = true;
    }
  }

  void draw(std::span<const DotOptions::Frame> frames) {
    out_ << "digraph model {\n"
            "  graph [fontname=Helvetica, fontsize=12, ranksep=0.25, nodesep=0.3, pad=0.2];\n"
            "  node [fontname=Helvetica, fontsize=12, shape=box, style=\"rounded,filled\", height=0.3, "
            "margin=\"0.12,0.04\"];\n"
            "  edge [fontname=Helvetica, fontsize=10, color=\"#8c959f\", fontcolor=\"#424a53\", "
            "arrowsize=0.7];\n";
    for (const Value* input : graph_.inputs()) {
      if (is_whole_ && !input->tensor()) source_of(*input);
    }
    for (const Layer* layer : graph_.layers()) {
      if (is_drawn(layer)) draw_layer(*layer);
    }
    draw_outputs();
    draw_frames(frames);
    out_ << "}\n";
  }

 private:
  using Diagnostics = std::vector<const Diagnostic*>;

  [[nodiscard]] bool is_drawn(const Layer* layer) const { return layer && is_drawn_[layer->index()]; }
  [[nodiscard]] bool is_aside(const Layer& layer) const {
    return std::ranges::any_of(layer.outputs(),
                               [&](const Value* each) { return each && is_aside_[each->index()]; });
  }

  /// Those of the layer and of its subgraphs.
  [[nodiscard]] Diagnostics diagnostics_at(const Layer& layer) const {
    if (diagnostics_.empty()) return {};
    const auto own = diagnostics_.find(to_string(layer.location()));
    Diagnostics found = own == diagnostics_.end() ? Diagnostics{} : own->second;
    for (const Graph& subgraph : layer.subgraphs()) {
      for (const Layer* inner : subgraph.layers())
        std::ranges::copy(diagnostics_at(*inner), std::back_inserter(found));
    }
    return found;
  }

  void box(std::string_view id, const Label& label, Colours colours, std::string_view more = "") {
    out_ << text("  {} [label={}, fillcolor=\"{}\", color=\"{}\"{}];\n", id, label.html(), colours.fill,
                 colours.border, more);
  }

  /// A name that stands for a part of the graph that is not drawn.
  void loose_end(std::string_view id, const Value& value) {
    out_ << text("  {} [label=<{}>, shape=plaintext, style=\"\", fontsize=10, fontcolor=\"#656d76\"];\n", id,
                 inert(value.name()));
  }

  void edge(const Value& value, std::string_view to) {
    const std::string from = source_of(value);
    out_ << text("  {} -> {} [label=<  {}>];\n", from, to, inert(to_string(value.type()), 2 * line_length));
  }

  /// The node that a value's edges start at, which is drawn here unless it is a layer.
  std::string source_of(const Value& value) {
    if (is_drawn(value.producer())) return text("layer{}", value.producer()->index());
    std::string id = text("value{}", value.index());
    if (has_source_[value.index()]) return id;
    has_source_[value.index()] = true;
    if (value.producer()) {
      loose_end(id, value);
    } else {
      Label label{value.name()};
      label.add_quiet(to_string(value.role()));
      box(id, label, value.role() == Role::undefined ? faulty : interface);
    }
    return id;
  }

  void draw_layer(const Layer& layer) {
    const auto has_edge = [&](const Value& input) {
      return !is_aside_[input.index()] || is_drawn(input.producer());
    };
    Label label{layer_title(layer)};
    label.add_quiet(layer.name());
    label.add_some(parameter_lines(layer));
    Strings side_lines;
    for (const Graph& subgraph : layer.subgraphs())
      side_lines.push_back(text("subgraph {}, layers: {}", subgraph.name(), subgraph.layers().size()));
    for (const Value* input : layer.inputs()) {
      if (input && !has_edge(*input)) side_lines.push_back(side_input_line(*input));
    }
    label.add_some(side_lines, "#656d76");

    const std::string id = text("layer{}", layer.index());
    if (const Diagnostics found = diagnostics_at(layer); found.empty()) {
      box(id, label, macs(layer) == 0 ? plain : computing);
    } else {
      const Diagnostic& worst = **std::ranges::max_element(found, {}, &Diagnostic::severity);
      const Colours colours = worst.severity == Severity::error     ? faulty
                              : worst.severity == Severity::warning ? warned
                                                                    : noted;
      label.add_some(message_lines(worst), colours.border);
      box(id, label, colours, worst.severity == Severity::note ? "" : ", penwidth=2.5");
    }

    for (const Value* input : layer.inputs()) {
      if (input && has_edge(*input)) edge(*input, id);
    }
    for (const Value* output : layer.outputs()) {
      const auto is_cut = [&](const Layer* reader) {
        return !is_drawn(reader) && (!is_aside(*reader) || is_aside(layer));
      };
      if (is_whole_ || !output || std::ranges::none_of(output->consumers(), is_cut)) continue;
      const std::string end = text("onward{}", output->index());
      loose_end(end, *output);
      edge(*output, end);
    }
  }

  static Strings message_lines(const Diagnostic& diagnostic) {
    Strings lines{text("{}[{}]", diagnostic.severity, code_name(diagnostic.code))};
    const std::string_view message = diagnostic.message;
    for (std::size_t start = 0; start < message.size();) {
      const std::size_t end = std::min(message.find(' ', start), message.size());
      wrap(lines, message.substr(start, end - start), line_length * 7 / 8);
      start = end + 1;
    }
    return lines;
  }

  void draw_outputs() {
    for (std::size_t i = 0; i < graph_.outputs().size(); ++i) {
      const Value& output = *graph_.outputs()[i];
      if (!is_whole_ && !is_drawn(output.producer())) continue;
      Label label{output.name()};
      label.add_quiet("output");
      box(text("output{}", i), label, interface);
      edge(output, text("output{}", i));
    }
  }

  void draw_frames(std::span<const DotOptions::Frame> frames) {
    std::unordered_map<std::string_view, std::size_t> titles;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const std::size_t number = titles.try_emplace(frames[i].title, titles.size()).first->second;
      const Colours colours = frame_colours[number % frame_colours.size()];
      std::string members;
      for (const Layer* layer : frames[i].layers) {
        if (is_drawn_.at(layer->index())) members += text(" layer{};", layer->index());
      }
      if (members.empty()) continue;
      out_ << text(
          "  subgraph cluster{} { label=<<b>{}</b>>; labeljust=l; style=\"rounded,filled\"; "
          "fillcolor=\"{}\"; "
          "color=\"{}\"; fontcolor=\"{}\";{} }\n",
          i, inert(frames[i].title), colours.fill, colours.border, colours.border, members);
    }
  }

  std::ostream& out_;
  const Graph& graph_;
  /// By value: whether it is a constant or shape arithmetic, which is listed in its reader's box.
  std::vector<bool> is_aside_;
  std::vector<bool> is_drawn_;
  std::vector<bool> has_source_;
  bool is_whole_;
  std::unordered_map<std::string, Diagnostics> diagnostics_;
};

}  // namespace

void write_dot(std::ostream& out, const Graph& graph, const DotOptions& options) {
  Picture{out, graph, options}.draw(options.frames);
}

}  // namespace strata
