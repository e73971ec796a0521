#include <iostream>

#include <strata/strata.hpp>

int main() {
  const strata::Graph graph = strata::parse_text(R"(
    <ir_version: 10, opset_import: ["" : 21]>
    model (float[batch, 3, height, 8] x) => (y) {
      y = SpaceToDepth <blocksize = 2> (x)
    })");
  std::cout << to_string(graph.value("y").type()) << '\n';
  return graph.ok() ? 0 : 1;
}
