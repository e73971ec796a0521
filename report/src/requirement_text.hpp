#pragma once

#include "strata/graph/graph.hpp"

namespace strata::report {

/// The condition, with a mark if it is only as true as the types that the model declares.
inline std::string requirement_text(const Graph& graph, const Requirement& requirement) {
  return to_string(requirement.condition) +
         (graph.rests_on_declared(requirement.location) ? " (declared)" : "");
}

}  // namespace strata::report
