#include <iostream>

#include "loading.hpp"
#include "output.hpp"
#include "pipeline_arguments.hpp"
#include "strata/report/view.hpp"

namespace strata::cli {
namespace {

using report::Format;

class Dump : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.choice("--format", format_, report::format_names(),
                     "The form of the output; by default, what the extension of -o says");
    arguments.add("-o,--output", output_, "Write to this file");
    arguments.flag("--outline", outline_, "Show scopes, and each repeated block once");
    arguments.flag("--unfold", unfold_, "Draw every layer of a large model in an SVG or PNG");
    arguments.add("--around", around_, "Show only this scope, or the neighbours of this layer or tensor");
    arguments.add("--depth", depth_, "How many data edges --around reaches; by default 2, or 0 from a scope");
    pipeline_.declare_folding(arguments);
    pipeline_.declare_lowering(arguments);
    pipeline_.declare_fusing(
        arguments, "Fuse for this backend description and, in a picture or page, mark what it supports");
    pipeline_.declare_target(arguments);
    pipeline_.declare_interface(arguments);
    arguments.flag("--plan", plans_, "Give each activation of a fixed size an offset in one arena");
    arguments.add("--align", alignment_,
                  "The bytes that each offset of --plan is a multiple of; 64 by default");
    arguments.examples({"strata dump model.onnx --outline", "strata dump model.onnx -o model.html",
                        "strata dump model.onnx --dim batch=1 -o model.json",
                        "strata dump model.onnx --around conv3 --depth 4 -o part.svg"});
  }

  ExitCode run(const ParseOptions& options) override {
    check_report_path(output_, model_);
    pipeline_.prepare(PipelineArguments::BackendUse::also_by_the_verb);
    const report::View view = chosen_view();

    // A picture or a part of a broken model shows what leads up to its fault.
    const bool shows_faults = view.is_picture() || (view.format == Format::text && !around_.empty());
    auto graph = shows_faults ? load_anyway(Source{model_}, options) : load(Source{model_}, options);
    if (!graph) return model_at_fault;
    const Paths inputs = pipeline_.files_read_with(*graph);
    graph = pipeline_.apply(*std::move(graph), std::cerr);
    write_output(output_, inputs, [&](std::ostream& out) { view.write(out, *graph); });
    return graph->ok() ? fine : model_at_fault;
  }

  [[nodiscard]] report::View chosen_view() const {
    report::View view{.format = format_.empty() ? report::format_of(output_) : report::format_named(format_),
                      .around = around_,
                      .backend = pipeline_.backend(),
                      .title = model_ == "-" ? "" : std::filesystem::path{model_}.filename().string(),
                      .text = text_options(output_),
                      .warn = [](const std::string& message) { std::cerr << "strata: " << message << '\n'; }};
    if (depth_ >= 0) view.depth = depth_;
    if (outline_ || unfold_) view.outline = outline_;
    if (outline_ && unfold_) throw UsageError("--outline and --unfold exclude each other");
    if (report::is_binary(view.format) && output_.empty() && is_terminal(Stream::output))
      throw UsageError("a terminal cannot show a PNG; name a file with -o");
    if (pipeline_.is_for_backend() && !view.is_picture()) view.backend = nullptr;
    if (alignment_ >= 0 && !plans_) throw UsageError("--align needs --plan");
    if (plans_) view.plan.emplace();
    if (alignment_ >= 0) view.plan->alignment = alignment_;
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
  bool plans_ = false;
  std::int64_t alignment_ = -1;
  PipelineArguments pipeline_;
};

}  // namespace

std::unique_ptr<Verb> make_dump() { return std::make_unique<Dump>(); }

}  // namespace strata::cli
