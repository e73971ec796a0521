#include "loading.hpp"
#include "output.hpp"
#include "saving.hpp"
#include "strata/writer/annotation.hpp"

namespace strata::cli {
namespace {

class Annotate : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.add("-o,--output", output_, "The file to write, which may be the model itself",
                  Arguments::Need::required);
    declare_sharing(arguments, options_.share_weights);
    arguments.examples({"strata annotate model.onnx -o annotated.onnx",
                        "strata annotate model.onnx --dim batch=1 -o fixed.onnx"});
  }

  ExitCode run(const ParseOptions& options) override {
    if (extension_of(output_) == "tflite")
      throw UsageError("this writes ONNX; `strata convert` writes a .tflite file");
    writer::check_annotation_options(options);
    const auto graph = load(Source{model_}, options);
    if (!graph) return model_at_fault;
    report_weights(output_, annotate(*graph, model_path(output_), options_));
    return fine;
  }

  std::string model_;
  std::string output_;
  AnnotateOptions options_;
};

}  // namespace

std::unique_ptr<Verb> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace strata::cli
