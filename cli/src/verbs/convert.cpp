#include "fusing.hpp"
#include "saving.hpp"

namespace strata::cli {
namespace {

class Convert : public Verb {
  void declare(Arguments& arguments) override {
    saving_.declare(arguments);
    fusing_.declare(arguments);
    arguments.examples({"strata convert model.onnx --opset 13 --dim batch=1 -o fixed.onnx",
                        "strata convert model.onnx --inputs conv1 --outputs conv3 -o part.onnx",
                        "strata convert model.onnx --external-data weights.bin -o light.onnx"});
  }

  ExitCode run(const ParseOptions& options) override {
    fusing_.prepare();
    std::optional<Graph> graph = saving_.load(options);
    if (!graph) return model_at_fault;
    saving_.save(fusing_.apply(*std::move(graph), saving_.opset()));
    return fine;
  }

  Saving saving_;
  Fusing fusing_;
};

}  // namespace

std::unique_ptr<Verb> make_convert() { return std::make_unique<Convert>(); }

}  // namespace strata::cli
