#pragma once

// Constants and formulas that stand for values whose elements are known.

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// Whether they are known, and speak of no size that arises during a run.
[[nodiscard]] bool are_in_input_dims(std::span<const Dim> dims);

/// Whether a constant or a formula can stand for the value.
[[nodiscard]] bool is_literal(const Value& value);

/// Adds a constant if all elements are numbers, and otherwise a formula.
const Value* add_literal(Graph& graph, std::string_view name, const Type& type, const Elements& elements);

}  // namespace strata::rewriting
