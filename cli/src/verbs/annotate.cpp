#include <iostream>

#include "loading.hpp"
#include "output.hpp"
#include "strata/writer/annotation.hpp"

namespace strata::cli {
namespace {

class Annotate : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text", Arguments::Need::required);
    arguments.add("-o,--output", output_, "The file to write, which may be the model itself",
                  Arguments::Need::required);
    arguments.examples({"strata annotate model.onnx -o annotated.onnx",
                        "strata annotate model.onnx --dim batch=1 -o fixed.onnx"});
  }

  ExitCode run(const ParseOptions& options) override {
    if (model_ == "-") throw UsageError("annotate needs a file, and cannot read standard input");
    writer::check_annotation_options(options);
    const auto graph = load(Source{model_}, options);
    if (!graph) return model_at_fault;
    const Strings warnings = writer::annotation_warnings(model_, output_);
    write_output(output_, weight_files(*graph), [&](std::ostream& out) { annotate(model_, *graph, out); });
    for (const std::string& message : warnings) {
      print_diagnostic(std::cerr, output_, {Severity::warning, Code::missing_weights, {}, message},
                       wants_color(Stream::errors));
    }
    return fine;
  }

  std::string model_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Verb> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace strata::cli
