#include "transforms/support/keeping.hpp"

#include <algorithm>

#include "strata/graph/glob.hpp"

namespace strata {

bool is_kept(const Layer& layer, const Strings& globs) {
  return std::ranges::any_of(globs, [&](const std::string& glob) {
    const auto names_node = [&](const Location& node) {
      return matches_glob(glob, node.node) || matches_glob(glob, node.op_type);
    };
    const auto names_value = [&](const Value* value) { return value && matches_glob(glob, value->name()); };
    return matches_glob(glob, layer.name()) || matches_glob(glob, layer.kind()) ||
           std::ranges::any_of(layer.sources(), names_node) ||
           std::ranges::any_of(layer.outputs(), names_value);
  });
}

Strings unmatched_globs(const Graph& graph, Strings globs) {
  for (const Layer* layer : graph.layers()) {
    if (globs.empty()) break;
    std::erase_if(globs, [&](const std::string& glob) { return is_kept(*layer, {glob}); });
    for (const Graph& subgraph : layer->subgraphs()) globs = unmatched_globs(subgraph, std::move(globs));
  }
  return globs;
}

}  // namespace strata
