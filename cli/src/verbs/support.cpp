#include <iostream>

#include "loading.hpp"
#include "pipeline_arguments.hpp"
#include "strata/report/fitness.hpp"
#include "strata/report/partition.hpp"

namespace strata::cli {
namespace {

class SupportVerb : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    pipeline_.declare_target(
        arguments,
        "Say whether the file runs in this engine, NAME[:VERSION], or in the one in this description");
    pipeline_.declare_fusing(arguments, "A JSON file that says which layers the backend supports");
    pipeline_.declare_lowering(arguments);
    arguments.choice("--format", format_, {"text", "json"}, "The form of the output");
    arguments.examples({"strata support model.onnx --target onnxruntime:1.16",
                        "strata support model.onnx --backend npu.json",
                        "strata support model.onnx --backend npu.json --lower --dim batch=1 --format json"});
  }

  ExitCode run(const ParseOptions& options) override {
    pipeline_.prepare(PipelineArguments::BackendUse::also_by_the_verb);
    const Backend* backend = pipeline_.backend();
    const Engine* engine = pipeline_.target();
    if (!backend && !engine) throw UsageError("--target or --backend is required");
    const auto parsed = load(Source{model_}, options);
    if (!parsed) return model_at_fault;
    if (engine) {
      const Fitness found = fitness(*parsed, *engine, pipeline_.options());
      format_ == "json" ? write_json(std::cout, found, *engine) : write_text(std::cout, found, *engine);
      return found.causes.empty() ? fine : model_at_fault;
    }
    const Graph graph = pipeline_.apply_for_backend(*parsed, std::cerr);
    const Partition split = partition(graph, *backend);
    format_ == "json" ? write_json(std::cout, split, *backend) : write_text(std::cout, split, *backend);
    return split.unsupported.empty() ? fine : model_at_fault;
  }

  std::string model_;
  PipelineArguments pipeline_;
  std::string format_ = "text";
};

}  // namespace

std::unique_ptr<Verb> make_support() { return std::make_unique<SupportVerb>(); }

}  // namespace strata::cli
