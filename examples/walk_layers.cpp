#include <iostream>

#include "strata/strata.hpp"

int main(int argc, char** argv) try {
  const strata::Graph graph = strata::parse_file(argc > 1 ? argv[1] : "model.onnx");
  for (const strata::Diagnostic& diagnostic : graph.diagnostics()) std::cerr << to_string(diagnostic) << '\n';
  for (const strata::Layer* layer : graph.layers()) {
    if (layer->output()) std::cout << layer->kind() << ' ' << to_string(*layer->output()) << '\n';
  }
  return graph.ok() ? 0 : 1;
} catch (const strata::FileError& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
