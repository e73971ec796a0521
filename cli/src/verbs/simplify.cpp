#include "pipeline_arguments.hpp"
#include "rewrite_report.hpp"
#include "saving.hpp"

namespace strata::cli {
namespace {

class SimplifyVerb : public Verb {
  void declare(Arguments& arguments) override {
    saving_.declare(arguments);
    pipeline_.declare_folding(arguments);
    pipeline_.declare_lowering(arguments);
    pipeline_.declare_simplifying(arguments);
    pipeline_.declare_target(arguments);
    pipeline_.declare_precision(arguments);
    pipeline_.declare_interface(arguments);
    arguments.examples({"strata simplify model.onnx -o small.onnx",
                        "strata simplify model.onnx --dim batch=1 --opset 20 -o small.onnx",
                        "strata simplify model.onnx --target opencv:4.14 --dim batch=1 -o deployed.onnx",
                        "strata simplify model.onnx --free-batch -o batched.onnx",
                        "strata simplify model.onnx --explain --skip gemm -o small.onnx"});
  }

  ExitCode run(const ParseOptions& parsing) override {
    saving_.prepare(pipeline_);
    std::optional<Graph> graph = saving_.load(parsing);
    if (!graph) return model_at_fault;
    std::ostream& out = saving_.report_stream();
    const OperatorCounts before = operators_of(*graph);
    const Saved saved = saving_.save(pipeline_.apply(*std::move(graph), out, saving_.opset()));
    print_operators(out, before, saved.operators);
    return fine;
  }

  Saving saving_;
  PipelineArguments pipeline_;
};

}  // namespace

std::unique_ptr<Verb> make_simplify() { return std::make_unique<SimplifyVerb>(); }

}  // namespace strata::cli
