#include <iostream>

#include "pipeline_arguments.hpp"
#include "saving.hpp"

namespace strata::cli {
namespace {

class Convert : public Verb {
  void declare(Arguments& arguments) override {
    saving_.declare(arguments);
    pipeline_.declare_folding(arguments);
    pipeline_.declare_lowering(arguments);
    pipeline_.declare_fusing(arguments);
    pipeline_.declare_target(arguments);
    pipeline_.declare_precision(arguments);
    pipeline_.declare_interface(arguments);
    arguments.examples({"strata convert model.onnx --opset 13 --dim batch=1 -o fixed.onnx",
                        "strata convert model.onnx --dtype float16 -o half.onnx",
                        "strata convert model.onnx --dim batch=1 -o model.tflite",
                        "strata convert model.onnx --inputs conv1 --outputs conv3 -o part.onnx",
                        "strata convert model.onnx --external-data weights.bin -o light.onnx"});
  }

  ExitCode run(const ParseOptions& options) override {
    saving_.prepare(pipeline_);
    std::optional<Graph> graph = saving_.load(options);
    if (!graph) return model_at_fault;
    saving_.save(pipeline_.apply(*std::move(graph), std::cerr, saving_.opset()));
    return fine;
  }

  Saving saving_;
  PipelineArguments pipeline_;
};

}  // namespace

std::unique_ptr<Verb> make_convert() { return std::make_unique<Convert>(); }

}  // namespace strata::cli
