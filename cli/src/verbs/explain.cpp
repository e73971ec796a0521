#include "strata/report/explain.hpp"

#include "loading.hpp"
#include "output.hpp"
#include "suggestions.hpp"

namespace strata::cli {
namespace {

const Value& find_tensor(const Graph& graph, const std::string& name) {
  if (const Value* value = graph.find(name)) return *value;
  std::vector<std::string_view> names;
  names.reserve(graph.values().size());
  for (const Value* value : graph.values()) names.push_back(value->name());
  throw UsageError(text("the model has no tensor '{}'{}", name, suggestion(name, names)));
}

class Explain : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("model", model_, "An ONNX file, binary or text; - for standard input",
                  Arguments::Need::required);
    arguments.add("tensor", tensor_, "Say how this tensor's dims arise, not which sizes the model accepts");
    arguments.examples({"strata explain model.onnx", "strata explain model.onnx logits --dim batch=1"});
  }

  ExitCode run(const ParseOptions& options) override {
    const auto graph = load(model_, options);
    if (!graph) return model_at_fault;
    const Value* value = tensor_.empty() ? nullptr : &find_tensor(*graph, tensor_);
    write_output("", [&](std::ostream& out) {
      value ? write_explanation(out, *graph, *value) : write_explanation(out, *graph);
    });
    return fine;
  }

  std::string model_;
  std::string tensor_;
};

}  // namespace

std::unique_ptr<Verb> make_explain() { return std::make_unique<Explain>(); }

}  // namespace strata::cli
