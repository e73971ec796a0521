#pragma once

#include <iosfwd>

#include "strata/graph/graph.hpp"

namespace strata {

/// For people: which sizes the model accepts, which layers say so, and what that rests on.
void write_explanation(std::ostream& out, const Graph& graph);

/// For people: the layers that made each dim of `value` what it is, or why it is not known.
void write_explanation(std::ostream& out, const Graph& graph, const Value& value);

}  // namespace strata
