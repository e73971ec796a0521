#pragma once

#include "strata/graph/graph.hpp"

namespace strata::detail {

/// What inference may take for granted.
enum class Premises : std::uint8_t {
  /// Named dims start at 1, inputs keep their defaults, and declared types fill what rules leave unknown.
  for_reports,
  /// Only what a saved model may rest on. A dim starts at 0 unless it was given a range, an input's default
  /// is no contents, and a declared type counts only past an unknown operator.
  /// `Graph::assumptions()` lists all else that is taken for granted.
  for_saving,
};

/// Runs the rules under these premises, and returns `ok()`. The graph and its copies keep them for
/// later calls of `Graph::infer`.
bool infer(Graph& graph, Premises premises);
[[nodiscard]] Premises premises_of(const Graph& graph);

[[nodiscard]] bool has_default_range(const Symbol& symbol);

/// The same formula, in which each symbol that was given no range starts at 1 for reports, and at 0 for
/// saving. One whose range a requirement has narrowed stays as it is.
[[nodiscard]] Dim with_ranges_for(Premises premises, const Dim& dim);
[[nodiscard]] Type with_ranges_for(Premises premises, const Type& type);

}  // namespace strata::detail
