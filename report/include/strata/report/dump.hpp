#pragma once

#include <iosfwd>

#include "strata/graph/graph.hpp"
#include "strata/passes/memory_plan.hpp"

namespace strata {

struct TextOptions {
  /// Use a terminal's colours.
  bool color = false;
  /// Longer lines are broken; 0 is no limit.
  std::size_t width = 0;
};

/// The graph for a person to read: one layer a line, with its result type and its parameters.
void write_text(std::ostream& out, const Graph& graph, const TextOptions& options = {});

/// The graph in a screen or two: its scopes, and each repeated block once, with types and MACs.
void write_outline(std::ostream& out, const Graph& graph, const TextOptions& options = {});

/// The graph for tools, in the format that docs/json.md describes. It is the same bytes on every run.
void write_json(std::ostream& out, const Graph& graph);
/// The same, with a plan for the graph's memory.
void write_json(std::ostream& out, const Graph& graph, const MemoryPlan& plan);
/// A line for each activation with its offset, and one with the arena's size.
void write_plan_text(std::ostream& out, const Graph& graph, const MemoryPlan& plan);

}  // namespace strata
