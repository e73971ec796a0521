#include <iostream>

#include "backend_file.hpp"
#include "loading.hpp"
#include "output.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/lower.hpp"
#include "strata/report/view.hpp"

namespace strata::cli {
namespace {

using report::Format;

class Dump : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.choice("--format", format_, {"text", "json", "dot", "svg", "png", "html"},
                     "The form of the output; by default, what the extension of -o says");
    arguments.add("-o,--output", output_, "Write to this file");
    arguments.flag("--outline", outline_, "Show scopes, and each repeated block once");
    arguments.flag("--unfold", unfold_, "Draw every layer of a large model in an SVG or PNG");
    arguments.add("--around", around_, "Show only this scope, or the neighbours of this layer or tensor");
    arguments.add("--depth", depth_, "How many data edges --around reaches; by default 2, or 0 from a scope");
    arguments.flag("--fold", fold_, "Fold constants and shape arithmetic, and drop dead layers");
    arguments.flag("--lower", lower_, "Turn ExpandDims, Squeeze and Flatten into Reshape");
    arguments.add("--backend", backend_, "In a picture or page, mark what this backend description supports");
    arguments.examples({"strata dump model.onnx --outline", "strata dump model.onnx -o model.html",
                        "strata dump model.onnx --dim batch=1 -o model.json",
                        "strata dump model.onnx --around conv3 --depth 4 -o part.svg"});
  }

  ExitCode run(const ParseOptions& options) override {
    check_report_path(output_, model_);
    const std::unique_ptr<Backend> backend = backend_.empty() ? nullptr : load_backend(backend_);
    const report::View view = chosen_view(backend.get());

    // A picture or a part of a broken model shows what leads up to its fault.
    const bool shows_faults = view.is_picture() || (view.format == Format::text && !around_.empty());
    auto graph = shows_faults ? load_anyway(Source{model_}, options) : load(Source{model_}, options);
    if (!graph) return model_at_fault;
    Paths inputs = weight_files(*graph);
    if (backend) inputs.emplace_back(backend_);
    if (fold_) graph = fold(*graph);
    if (lower_) graph = lower(*graph);
    write_output(output_, inputs, [&](std::ostream& out) { view.write(out, *graph); });
    return graph->ok() ? fine : model_at_fault;
  }

  [[nodiscard]] report::View chosen_view(const Backend* backend) const {
    report::View view{.format = format_.empty() ? report::format_of(output_) : report::format_named(format_),
                      .around = around_,
                      .backend = backend,
                      .title = model_ == "-" ? "" : std::filesystem::path{model_}.filename().string(),
                      .text = text_options(output_),
                      .warn = [](const std::string& message) { std::cerr << "strata: " << message << '\n'; }};
    if (depth_ >= 0) view.depth = depth_;
    if (outline_ || unfold_) view.outline = outline_;
    if (outline_ && unfold_) throw UsageError("--outline and --unfold exclude each other");
    if (view.format == Format::png && output_.empty() && is_terminal(Stream::output))
      throw UsageError("a terminal cannot show a PNG; name a file with -o");
    view.check();
    return view;
  }

  std::string model_;
  std::string format_;
  std::string output_;
  std::string around_;
  std::int64_t depth_ = -1;
  bool outline_ = false;
  bool unfold_ = false;
  bool fold_ = false;
  bool lower_ = false;
  std::string backend_;
};

}  // namespace

std::unique_ptr<Verb> make_dump() { return std::make_unique<Dump>(); }

}  // namespace strata::cli
