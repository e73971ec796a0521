#include "support/models.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace strata::test {

Graph parse_graph(int opset, const std::string& graph, const ParseOptions& options) {
  constexpr std::string_view header =
      R"(<ir_version: 10, opset_import: ["" : {}, "ai.onnx.ml" : 3, "ai.onnx.preview" : 1,
      "ai.onnx.preview.training" : 1, "com.microsoft" : 1, "com.microsoft.nchwc" : 1, "local" : 1, "custom" : 1]> )";
  const std::string source = text(header, opset) + graph;
  // The tests' models are the fuzzer's first inputs.
  if (const char* folder = std::getenv("STRATA_SEED_FOLDER")) {
    std::ofstream{text("{}/{}.onnxtxt", folder, std::hash<std::string>{}(source))} << source;
  }
  return parse_text(source, options);
}

Graph parse_body(int opset, const std::string& inputs, const std::string& body, const ParseOptions& options) {
  return parse_graph(opset, "model (" + inputs + ") => (y) {" + body + "}", options);
}

Graph one_layer(const Descriptor& descriptor, const std::vector<Shape>& shapes, const Ints& list) {
  Graph graph;
  Values inputs;
  for (const Shape& shape : shapes)
    inputs.push_back(graph.add_input(text("x{}", inputs.size()), {DataType::float32, shape}));
  if (!list.empty()) inputs.push_back(graph.add_constant("list", Tensor::list(list)));
  graph.add(descriptor, inputs, "y");
  graph.infer();
  return graph;
}

std::string diagnostics_of(const Graph& graph) { return join(graph.diagnostics(), "\n"); }

std::string type_of(const Graph& graph, std::string_view name) {
  const auto is_note = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::note; };
  return std::ranges::all_of(graph.diagnostics(), is_note) ? to_string(graph.value(name).type())
                                                           : diagnostics_of(graph);
}

}  // namespace strata::test
