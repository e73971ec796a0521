// For each model, prints its nodes and the seconds that Strata, libonnx and a bare decode take.
// Each time is from the file to the result and its release, and is the best of several turns.

#include <array>
#include <ctime>
#include <iostream>
#include <limits>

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
  constexpr std::array contenders{parse_with_strata, infer_with_libonnx, decode_only};
  constexpr int most_turns = 15;
  for (const std::string path : std::span{argv + 1, argv + argc}) {
    std::array<double, contenders.size()> best{};
    best.fill(std::numeric_limits<double>::infinity());
    int nodes = 0;
    const double deadline = cpu_seconds() + 1;
    for (int turn = 0; turn == 0 || (turn < most_turns && cpu_seconds() < deadline); ++turn) {
      for (std::size_t i = 0; i < contenders.size(); ++i) {
        // malloc leaves the merging of freed blocks to whoever allocates next. After a run that is not
        // timed, each contender pays for its own blocks. The first such run fills libonnx's registry.
        contenders.at(i)(path);
        const double start = cpu_seconds();
        nodes = contenders.at(i)(path);
        best.at(i) = std::min(best.at(i), cpu_seconds() - start);
      }
    }
    std::cout << nodes << ' ' << strata::join(best, " ") << '\n';
  }
}
