#include "strata/report/explain.hpp"

#include <iostream>

#include "loading.hpp"
#include "strata/report/named_tensors.hpp"

namespace strata::cli {
namespace {

class Explain : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.add("tensor", tensor_, "Say how the dims of this tensor, or of this layer's outputs, arise");
    arguments.examples({"strata explain model.onnx", "strata explain model.onnx logits --dim batch=1"});
  }

  ExitCode run(const ParseOptions& options) override {
    // What a broken model accepts means nothing, but the sizes that lead up to its fault do.
    const auto graph = tensor_.empty() ? load(Source{model_}, options) : load_anyway(Source{model_}, options);
    if (!graph) return model_at_fault;
    if (tensor_.empty()) write_explanation(std::cout, *graph);
    for (const Value* value : tensor_.empty() ? Values{} : report::tensors_named(*graph, tensor_))
      write_explanation(std::cout, *graph, *value);
    return graph->ok() ? fine : model_at_fault;
  }

  std::string model_;
  std::string tensor_;
};

}  // namespace

std::unique_ptr<Verb> make_explain() { return std::make_unique<Explain>(); }

}  // namespace strata::cli
