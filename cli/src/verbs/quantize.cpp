#include <algorithm>
#include <iostream>

#include "pipeline_arguments.hpp"
#include "saving.hpp"
#include "strata/passes/cost.hpp"
#include "strata/report/amounts.hpp"

namespace strata::cli {
namespace {

class QuantizeVerb : public Verb {
  void declare(Arguments& arguments) override {
    saving_.declare(arguments);
    pipeline_.declare_quantizing(arguments);
    pipeline_.declare_folding(arguments);
    pipeline_.declare_lowering(arguments);
    pipeline_.declare_target(arguments);
    pipeline_.declare_interface(arguments);
    arguments.examples({"strata quantize model.onnx -o int8.onnx",
                        "strata quantize model.onnx --weights int4 --target onnxruntime -o int4.onnx",
                        "strata quantize model.onnx --activations dynamic --keep '/head/*' -o fast.onnx",
                        "strata quantize model.onnx --activations static --ranges ranges.json -o npu.onnx"});
  }

  ExitCode run(const ParseOptions& parsing) override {
    saving_.prepare(pipeline_);
    std::optional<Graph> graph = saving_.load(parsing);
    if (!graph) return model_at_fault;
    std::ostream& out = saving_.report_stream();
    const Dim before = cost(*graph).weight_bytes.value;
    const bool has_defaults = std::ranges::any_of(graph->inputs(), &Value::tensor);
    Graph result = pipeline_.apply(*std::move(graph), out, saving_.opset());
    const Dim after = cost(result).weight_bytes.value;
    saving_.save(std::move(result));
    out << text("weights: {} -> {}", as_size(before), as_size(after)) << '\n';
    if (10 * after.constant().value_or(0) <= 9 * before.constant().value_or(0)) return fine;
    std::cerr << "note: the weights hardly shrank; "
              << (has_defaults && !pipeline_.options().freeze_defaults
                      ? "those that are inputs with defaults need --freeze-defaults\n"
                      : "--explain says which stay as they are, and why\n");
    return fine;
  }

  static std::string as_size(const Dim& bytes) {
    const std::string amount = report::amounts::briefly(bytes, report::amounts::bytes);
    return amount == to_string(bytes) ? amount + " B" : amount;
  }

  Saving saving_;
  PipelineArguments pipeline_;
};

}  // namespace

std::unique_ptr<Verb> make_quantize() { return std::make_unique<QuantizeVerb>(); }

}  // namespace strata::cli
