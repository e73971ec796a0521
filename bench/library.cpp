// usage: strata_bench_library strata|libonnx|decode MODEL
//        strata_bench_library simplify MODEL RESULT
// Prints the model's nodes, and the CPU seconds from the file to the result and its release: the best of
// several turns. Each contender needs a process of its own, as malloc leaves the merging of freed blocks
// to whoever allocates next.

#include <ctime>
#include <functional>
#include <iostream>
#include <limits>
#include <map>

#include "peer.hpp"
#include "strata/parser/parser.hpp"
#include "strata/passes/simplify.hpp"
#include "strata/writer/save.hpp"

namespace {

int parse_with_strata(const std::string& path) {
  const strata::Graph graph = strata::parse_file(path);
  if (!graph.ok()) throw std::runtime_error(path + " has errors");
  return static_cast<int>(graph.layers().size());
}

int simplify_with_strata(const std::string& path, const std::filesystem::path& result) {
  const strata::Graph graph = strata::parse_file(path);
  strata::save(strata::simplify(graph), result);
  return static_cast<int>(graph.layers().size());
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) return 2;
  const std::string model = argv[2];
  const std::filesystem::path result = argc == 4 ? argv[3] : "";
  const std::map<std::string, std::function<int(const std::string&)>> contenders{
      {"strata", parse_with_strata},
      {"libonnx", infer_with_libonnx},
      {"decode", decode_only},
      {"simplify", [&](const std::string& path) { return simplify_with_strata(path, result); }}};
  const auto& contender = contenders.at(argv[1]);
  const int nodes = contender(model);  // This also fills libonnx's registry.

  // simplify.py gives the other simplifiers as many turns, and as much time.
  constexpr int most_turns = 15;
  double best = std::numeric_limits<double>::infinity();
  const double deadline = cpu_seconds() + 0.2;
  for (int turn = 0; turn < most_turns && cpu_seconds() < deadline; ++turn) {
    if (!result.empty()) std::filesystem::remove(result);
    const double start = cpu_seconds();
    contender(model);
    best = std::min(best, cpu_seconds() - start);
  }
  std::cout << nodes << ' ' << best << '\n';
}
