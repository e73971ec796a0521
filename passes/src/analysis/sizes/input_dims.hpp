#pragma once

#include <unordered_set>

#include "strata/graph/graph.hpp"

namespace strata::sizes {

/// The inputs' symbols, once each, with their true ranges. In later formulas, bounds may have been raised.
inline std::vector<const Symbol*> input_dims(const Graph& graph) {
  std::vector<const Symbol*> found;
  std::unordered_set<std::string_view> names;
  for (const Value* input : graph.inputs()) {
    for (const Dim& dim : input->type().innermost().shape()) {
      for (const Symbol* symbol : dim.symbols()) {
        if (names.insert(symbol->name).second) found.push_back(symbol);
      }
    }
  }
  return found;
}

}  // namespace strata::sizes
