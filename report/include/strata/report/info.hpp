#pragma once

#include <iosfwd>

#include "strata/graph/graph.hpp"

namespace strata {

/// A summary of a model: its interface, the sizes that it accepts, its layers and its costs.
void write_info_text(std::ostream& out, const Graph& graph);

/// The same as one JSON object, which docs/json.md describes and `diff` reads.
void write_info_json(std::ostream& out, const Graph& graph);

}  // namespace strata
