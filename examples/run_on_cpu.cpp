// From ONNX to numbers: parse, fold, lower, partition, run.

#include <iostream>
#include <numeric>

#include "cpu_backend/cpu_backend.hpp"
#include "cpu_backend/run.hpp"
#include "strata/parser/parser.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/lower.hpp"
#include "strata/passes/partition.hpp"

// The first three nodes are how exporters write a SpaceToBatchNd.
constexpr std::string_view model = R"(
  <ir_version: 10, opset_import: ["" : 21]>
  model (float[batch, 1, height, width] x) => (y) {
    swapped = Transpose <perm = [1, 0, 2, 3]> (x)
    blocks = SpaceToDepth <blocksize = 2> (swapped)
    batched = Transpose <perm = [1, 0, 2, 3]> (blocks)
    y = GlobalMaxPool (batched)
  })";

int main() {
  const strata::Graph graph = strata::lower(strata::fold(strata::parse_text(model)));
  const cpu::CpuBackend backend;
  const strata::Partition split = strata::partition(graph, backend);
  for (const strata::Partition::Refusal& refusal : split.unsupported)
    std::cerr << to_string(refusal.layer->location()) << ": " << refusal.reason << '\n';
  if (!graph.ok() || !split.unsupported.empty()) return 1;

  std::vector<float> pixels(16);
  std::iota(pixels.begin(), pixels.end(), 0.0F);
  const strata::Tensor result = cpu::run(graph, backend, {strata::Tensor::of({1, 1, 4, 4}, pixels)}).front();
  std::cout << to_string(result.type()) << " holds " << strata::join(result.view<float>()) << '\n';
}
