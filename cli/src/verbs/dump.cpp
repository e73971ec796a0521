#include "strata/report/dump.hpp"

#include <algorithm>
#include <iostream>
#include <sstream>

#include "backend_file.hpp"
#include "graphviz.hpp"
#include "loading.hpp"
#include "output.hpp"
#include "strata/passes/excerpt.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/lower.hpp"
#include "strata/passes/partition.hpp"
#include "strata/report/dot.hpp"
#include "suggestions.hpp"

namespace strata::cli {
namespace {

constexpr std::int64_t default_depth = 2;
/// From about this many layers on, Graphviz takes long enough to look stuck.
constexpr std::size_t slow_to_draw = 3000;

void check_name(const Graph& graph, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Layer* layer : graph.layers()) names.push_back(layer->name());
  for (const Value* value : graph.values()) names.push_back(value->name());
  if (std::ranges::find(names, name) != names.end()) return;
  throw UsageError(text("no layer or tensor is named '{}'{}", name, suggestion(name, names)));
}

std::vector<DotOptions::Frame> frames_of(const Graph& graph, const Backend& backend) {
  std::vector<DotOptions::Frame> frames;
  std::vector<Partition::Part> parts = partition(graph, backend).parts;
  // The first title gets the first colour, which is thus the backend's in every picture.
  std::ranges::stable_partition(parts, &Partition::Part::supported);
  frames.reserve(parts.size());
  for (Partition::Part& part : parts)
    frames.push_back({part.supported ? backend.name() : "not supported", std::move(part.layers)});
  return frames;
}

class Dump : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.choice("--format", format_, {"text", "json", "dot", "svg", "png"},
                     "The form of the output; by default, what the extension of -o says");
    arguments.add("-o,--output", output_, "Write to this file");
    arguments.add("--around", around_, "Show only the neighbours of this layer or tensor");
    arguments.add("--depth", depth_,
                  text("How many data edges --around reaches; {} by default", default_depth));
    arguments.flag("--fold", fold_, "Fold constants and shape arithmetic, and drop dead layers");
    arguments.flag("--lower", lower_, "Turn ExpandDims, Squeeze and Flatten into Reshape");
    arguments.add("--backend", backend_,
                  "In a picture, frame the parts that this backend description supports");
    arguments.examples({"strata dump model.onnx", "strata dump model.onnx --dim batch=1 -o model.json",
                        "strata dump model.onnx --around conv3 --depth 4 -o part.svg"});
  }

  ExitCode run(const ParseOptions& options) override {
    check_report_path(output_, model_);
    if (format_.empty()) format_ = format_of(output_);
    const bool is_picture = format_ != "text" && format_ != "json";
    if (depth_ >= 0 && around_.empty()) throw UsageError("--depth needs --around NAME");
    if (!backend_.empty() && !is_picture)
      throw UsageError("--backend needs a picture; for text, use `strata support`");
    if (format_ == "png" && output_.empty() && is_terminal(Stream::output))
      throw UsageError("a terminal cannot show a PNG; name a file with -o");

    // A picture or a part of a broken model shows what leads up to its fault.
    const bool shows_faults = is_picture || (format_ == "text" && !around_.empty());
    auto graph = shows_faults ? load_anyway(Source{model_}, options) : load(Source{model_}, options);
    if (!graph) return model_at_fault;
    inputs_ = weight_files(*graph);
    if (!backend_.empty()) inputs_.emplace_back(backend_);
    if (fold_) graph = fold(*graph);
    if (lower_) graph = lower(*graph);
    if (is_picture) {
      draw(*graph);
    } else if (const auto layers = chosen_layers(*graph)) {
      print(excerpt(*graph, *layers));
    } else {
      print(*graph);
    }
    return graph->ok() ? fine : model_at_fault;
  }

  /// Nothing stands for all.
  [[nodiscard]] std::optional<std::vector<const Layer*>> chosen_layers(const Graph& graph) const {
    if (around_.empty()) return std::nullopt;
    check_name(graph, around_);
    return layers_around(graph, around_, static_cast<std::size_t>(depth_ < 0 ? default_depth : depth_));
  }

  void print(const Graph& graph) const {
    const bool color = output_.empty() && wants_color(Stream::output);
    write_output(output_, inputs_, [&](std::ostream& out) {
      format_ == "json" ? write_json(out, graph) : write_text(out, graph, {color});
    });
  }

  void draw(const Graph& graph) const {
    DotOptions options{.layers = chosen_layers(graph)};
    if (options.layers) options.highlighted = layers_around(graph, around_, 0);
    if (!backend_.empty() && graph.ok()) options.frames = frames_of(graph, *load_backend(backend_));
    if (format_ == "dot")
      return write_output(output_, inputs_, [&](std::ostream& out) { write_dot(out, graph, options); });

    if (!options.layers && graph.layers().size() > slow_to_draw)
      std::cerr << text("strata: drawing {} layers can take minutes; --around NAME draws a part\n",
                        graph.layers().size());
    std::ostringstream source;
    write_dot(source, graph, options);
    const std::string picture = draw_with_graphviz(source.view(), format_);
    write_output(output_, inputs_, [&](std::ostream& out) { out << picture; });
    if (format_ == "png" && is_shrunk_bitmap(picture))
      std::cerr
          << "strata: the picture is too large for a PNG, and was shrunk until it may be too small to read; "
             "use SVG, or --around NAME for a part\n";
  }

  std::string model_;
  std::string format_;
  std::string output_;
  std::string around_;
  std::int64_t depth_ = -1;
  bool fold_ = false;
  bool lower_ = false;
  std::string backend_;
  /// The files, besides the model, that the output must not replace.
  Paths inputs_;
};

}  // namespace

std::unique_ptr<Verb> make_dump() { return std::make_unique<Dump>(); }

}  // namespace strata::cli
