// usage: strata_bench_library strata|libonnx|decode MODEL
// Prints the model's nodes, and the seconds from the file to the result and its release: the best of
// several turns. Each contender needs a process of its own, as malloc leaves the merging of freed blocks
// to whoever allocates next.

#include <ctime>
#include <iostream>
#include <limits>
#include <map>

#include "peer.hpp"
#include "strata/parser/parser.hpp"

namespace {

int parse_with_strata(const std::string& path) {
  const strata::Graph graph = strata::parse_file(path);
  if (!graph.ok()) throw std::runtime_error(path + " has errors");
  return static_cast<int>(graph.layers().size());
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::map<std::string, int (*)(const std::string&)> contenders{
      {"strata", parse_with_strata}, {"libonnx", infer_with_libonnx}, {"decode", decode_only}};
  const auto contender = contenders.at(argv[1]);
  const std::string path = argv[2];
  const int nodes = contender(path);  // This also fills libonnx's registry.

  constexpr int most_turns = 15;
  double best = std::numeric_limits<double>::infinity();
  const double deadline = cpu_seconds() + 1;
  for (int turn = 0; turn < most_turns && cpu_seconds() < deadline; ++turn) {
    const double start = cpu_seconds();
    contender(path);
    best = std::min(best, cpu_seconds() - start);
  }
  std::cout << nodes << ' ' << best << '\n';
}
