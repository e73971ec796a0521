#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata {

struct SimplifyOptions {
  /// The opset that the result is to be saved in; the model's own if it is not set.
  std::optional<std::int64_t> opset{};
  /// The rewrites to leave out, by their names.
  Strings skip{};
  /// Makes a constant of each input that has a default.
  bool freeze_defaults = false;
  /// Your own patterns, which are tried before the built-in ones.
  std::vector<Pattern> patterns{};
  /// Gets each rewrite that was made, and then those that were declined.
  std::vector<Rewrite>* log = nullptr;
};

/// A smaller graph that computes the same and can be saved. docs/simplify.md lists the rewrites.
/// A graph with errors comes back unchanged. Throws `std::invalid_argument` if `skip` names no rewrite.
[[nodiscard]] Graph simplify(const Graph& graph, const SimplifyOptions& options = {});

/// The names of the built-in rewrites.
[[nodiscard]] Strings simplification_names();

}  // namespace strata
