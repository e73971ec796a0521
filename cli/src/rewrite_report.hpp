#pragma once

#include <iosfwd>

#include "strata/writer/save.hpp"

namespace strata::cli {

/// A line for each rewrite that was made or declined.
void print_rewrites(std::ostream& out, std::span<const Rewrite> log);

/// The nodes that a parsed graph stands for, in subgraphs too, other than constants.
[[nodiscard]] OperatorCounts operators_of(const Graph& graph);
/// A table of how many nodes each operator has before and after.
void print_operators(std::ostream& out, const OperatorCounts& before, const OperatorCounts& after);

/// Says so if weights are absent, as rewrites that need them are then left out.
void note_absent_weights(std::ostream& out, const Graph& graph);

}  // namespace strata::cli
