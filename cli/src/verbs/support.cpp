#include <iostream>

#include "fusing.hpp"
#include "loading.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/lower.hpp"
#include "strata/report/partition.hpp"

namespace strata::cli {
namespace {

class SupportVerb : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    fusing_.declare(arguments, "A JSON file that says which layers the backend supports",
                    Arguments::Need::required);
    arguments.flag("--lower", lowers_, "Turn ExpandDims, Squeeze and Flatten into Reshape first");
    arguments.choice("--format", format_, {"text", "json"}, "The form of the output");
    arguments.examples({"strata support model.onnx --backend npu.json",
                        "strata support model.onnx --backend npu.json --lower --dim batch=1 --format json"});
  }

  ExitCode run(const ParseOptions& options) override {
    fusing_.prepare(Fusing::BackendUse::needed);
    const Backend* backend = fusing_.backend();
    auto parsed = load(Source{model_}, options);
    if (!parsed) return model_at_fault;
    parsed = fusing_.apply(*std::move(parsed));
    const Graph graph = lowers_ ? lower(fold(*parsed)) : fold(*parsed);
    const Partition split = partition(graph, *backend);
    format_ == "json" ? write_json(std::cout, split, *backend) : write_text(std::cout, split, *backend);
    return split.unsupported.empty() ? fine : model_at_fault;
  }

  std::string model_;
  Fusing fusing_;
  bool lowers_ = false;
  std::string format_ = "text";
};

}  // namespace

std::unique_ptr<Verb> make_support() { return std::make_unique<SupportVerb>(); }

}  // namespace strata::cli
