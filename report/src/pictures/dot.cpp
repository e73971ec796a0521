#include "strata/report/dot.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ostream>
#include <set>
#include <unordered_map>

#include "faults.hpp"
#include "layer_title.hpp"
#include "lines.hpp"
#include "pictures/dot_labels.hpp"
#include "pictures/folded_graph.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/data_flow.hpp"

namespace strata {
namespace {

using namespace dot;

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
constexpr std::array severity_colours{noted, warned, faulty};
constexpr std::array frame_colours{Colours{"#fbefff", "#8250df"}, Colours{"#fff1e5", "#bc4c00"},
                                   Colours{"#e6fffb", "#1b7c83"}};

class Picture {
 public:
  Picture(std::ostream& out, const Graph& graph, const DotOptions& options)
      : out_(out),
        graph_(graph),
        is_aside_(from_constants_and_sizes(graph)),
        is_drawn_(graph.layers().size()),
        has_source_(graph.values().size()),
        is_whole_(!options.layers),
        faults_(graph),
        folded_(is_whole_ && options.outline ? FoldedGraph{graph} : FoldedGraph{}) {
    if (options.layers) {
      for (const Layer* layer : *options.layers) is_drawn_.at(layer->index()) = true;
      return;
    }
    for (const Layer* layer : graph.layers())
      is_drawn_[layer->index()] = !is_aside(*layer) || faults_.worst_in(*layer);
    for (const Value* output : graph.outputs()) {
      if (output->producer()) is_drawn_[output->producer()->index()] = true;
    }
  }

  void draw(const DotOptions& options) {
    out_ << "digraph model {\n"
            "  graph [fontname=Helvetica, fontsize=12, ranksep=0.25, nodesep=0.3, pad=0.2];\n"
            "  node [fontname=Helvetica, fontsize=12, shape=box, style=\"rounded,filled\", height=0.3, "
            "margin=\"0.12,0.04\"];\n"
            "  edge [fontname=Helvetica, fontsize=10, color=\"#8c959f\", fontcolor=\"#424a53\", "
            "arrowsize=0.7];\n";
    for (const Value* input : graph_.inputs()) {
      if (is_whole_ && !input->tensor()) source_of(*input);
    }
    for (std::size_t i = 0; i < folded_.groups().size(); ++i) draw_group(i, options.frames);
    for (const Layer* layer : graph_.layers()) {
      if (is_drawn(layer)) draw_layer(*layer);
    }
    draw_outputs();
    draw_frames(options.frames.empty() ? folded_.frames() : options.frames);
    for (const Layer* layer : options.highlighted) {
      if (is_drawn_.at(layer->index())) out_ << text("  layer{} [peripheries=2];\n", layer->index());
    }
    out_ << "}\n";
  }

 private:
  [[nodiscard]] bool is_drawn(const Layer* layer) const { return layer && is_drawn_[layer->index()]; }
  [[nodiscard]] bool is_aside(const Layer& layer) const { return makes_any(layer, is_aside_); }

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
    if (!folded_.groups().empty() && (from == to || !joined_.emplace(from, to).second)) return;
    out_ << text("  {} -> {} [label=<  {}>];\n", from, to, inert(to_string(value.type()), 2 * line_length));
  }

  [[nodiscard]] std::string node_of(const Layer& layer) const {
    const auto group = folded_.group_of(layer);
    return group ? text("group{}", *group) : text("layer{}", layer.index());
  }

  /// The node that a value's edges start at, which is drawn here unless it is a layer.
  std::string source_of(const Value& value) {
    if (is_drawn(value.producer())) return node_of(*value.producer());
    const auto [first, alike] = folded_.inputs_like(value);
    if (first != &value) return source_of(*first);
    std::string id = text("value{}", value.index());
    if (has_source_[value.index()]) return id;
    has_source_[value.index()] = true;
    if (value.producer()) {
      loose_end(id, value);
    } else {
      Label label{value.name()};
      label.add(alike > 1 ? text("and {} more inputs", alike - 1) : text("{}", value.role()), quiet);
      box(id, label, value.role() == Role::undefined ? faulty : interface);
    }
    return id;
  }

  /// A box that takes the colour and the message of a diagnostic, if there is one.
  void box_with_fault(std::string_view id, Label label, const Diagnostic* worst, Colours usual,
                      std::string more) {
    if (!worst) return box(id, label, usual, more);
    const Colours colours = severity_colours.at(static_cast<std::size_t>(worst->severity));
    label.add_some(message_lines(*worst), colours.border);
    box(id, label, colours, more += worst->severity == Severity::note ? "" : ", penwidth=2.5");
  }

  void draw_group(std::size_t number, std::span<const DotOptions::Frame> frames) {
    const FoldedGraph::Group& group = folded_.groups()[number];
    Label label{group.title};
    label.add_some(group.lines, quiet);
    std::map<std::string_view, std::size_t> framed;
    for (const auto& [title, layers] : frames) {
      for (const Layer* layer : layers) {
        if (folded_.group_of(*layer) == number && is_drawn(layer)) ++framed[title];
      }
    }
    for (const auto& [title, count] : framed)
      label.add(text("{}: {}", title, report::counted(count, "layer")), strong);
    const Diagnostic* worst = nullptr;
    for (const Layer* layer : group.layers) worst = report::worse(worst, faults_.worst_in(*layer));
    box_with_fault(text("group{}", number), label, worst, group.computes ? computing : plain,
                   ", shape=box3d, style=filled, margin=\"0.2,0.1\"");
  }

  [[nodiscard]] bool has_edge(const Value& input) const {
    return !is_aside_[input.index()] || is_drawn(input.producer());
  }

  void draw_box(const Layer& layer) {
    Label label{layer_title(layer)};
    label.add(layer.name(), quiet);
    label.add_some(parameter_lines(layer));
    Strings side_lines;
    for (const Graph& subgraph : layer.subgraphs())
      side_lines.push_back(text("subgraph {}, layers: {}", subgraph.name(), subgraph.layers().size()));
    for (const Value* input : layer.inputs()) {
      if (input && !has_edge(*input)) side_lines.push_back(side_input_line(*input));
    }
    label.add_some(side_lines, quiet);
    box_with_fault(node_of(layer), label, faults_.worst_in(layer), macs(layer) == 0 ? plain : computing, "");
  }

  void draw_layer(const Layer& layer) {
    if (!folded_.group_of(layer)) draw_box(layer);
    const std::string id = node_of(layer);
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

  void draw_outputs() {
    for (std::size_t i = 0; i < graph_.outputs().size(); ++i) {
      const Value& output = *graph_.outputs()[i];
      const auto [first, alike] = folded_.outputs_like(output);
      if (first != &output || (!is_whole_ && !is_drawn(output.producer()))) continue;
      Label label{output.name()};
      label.add(alike > 1 ? text("and {} more outputs", alike - 1) : "output", quiet);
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
        if (is_drawn_.at(layer->index()) && !folded_.group_of(*layer))
          members += text(" layer{};", layer->index());
      }
      for (const std::size_t group : folded_.groups_in(frames[i])) members += text(" group{};", group);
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
  report::Faults faults_;
  FoldedGraph folded_;
  /// The edges of folded groups, which are drawn once however many values they stand for.
  std::set<std::pair<std::string, std::string>> joined_;
};

}  // namespace

void write_dot(std::ostream& out, const Graph& graph, const DotOptions& options) {
  Picture{out, graph, options}.draw(options);
}

}  // namespace strata
