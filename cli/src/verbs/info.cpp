#include "strata/report/info.hpp"

#include <iostream>

#include "loading.hpp"
#include "output.hpp"
#include "pipeline_arguments.hpp"
#include "strata/report/view.hpp"

namespace strata::cli {
namespace {

class Info : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.choice("--format", format_, {"text", "json"},
                     "The form of the output; by default, json for -o *.json");
    arguments.add("-o,--output", output_, "Write to this file");
    pipeline_.declare_fusing(arguments);
    pipeline_.declare_target(arguments);
    pipeline_.declare_interface(arguments);
    arguments.examples({"strata info model.onnx --dim batch=1", "strata info model.onnx -o baseline.json"});
  }

  ExitCode run(const ParseOptions& options) override {
    check_report_path(output_, model_);
    const report::Format format =
        format_.empty() ? report::format_of(output_) : report::format_named(format_);
    if (report::is_picture(format))
      throw UsageError("a summary is text or json; `strata dump` draws a model");
    const bool json = format == report::Format::json;
    pipeline_.prepare();
    auto graph = load(Source{model_}, options);
    if (!graph) return model_at_fault;
    const Paths inputs = pipeline_.files_read_with(*graph);
    graph = pipeline_.apply(*std::move(graph), std::cerr);
    write_output(output_, inputs, [&](std::ostream& out) {
      json ? write_info_json(out, *graph) : write_info_text(out, *graph);
    });
    return fine;
  }

  std::string model_;
  std::string format_;
  std::string output_;
  PipelineArguments pipeline_;
};

}  // namespace

std::unique_ptr<Verb> make_info() { return std::make_unique<Info>(); }

}  // namespace strata::cli
