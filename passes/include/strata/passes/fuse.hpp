#pragma once

#include "strata/passes/backend.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata {

struct FuseOptions {
  /// A fusion is kept only if it supports the result, and a layer that it lacks is spelled out if it supports
  /// the parts.
  const Backend* backend = nullptr;
  /// If specified, the result is as `with_layout` leaves it.
  Layout layout = Layout::unspecified;
  /// The opset that the result is to be saved in; the model's own if it is not set.
  std::optional<std::int64_t> opset{};
  /// The families of fusions, and the simplifications, to leave out.
  Strings skip{};
  /// Gets each rewrite that was made, and then those that were declined.
  std::vector<Rewrite>* log = nullptr;
};

/// The graph simplified, with one layer for each norm, activation, attention, rotary embedding, product with
/// its epilogue, and quantized operation. docs/fusion.md has the families. A graph with errors comes back
/// unchanged. Throws `std::invalid_argument` if `skip` names no rewrite.
[[nodiscard]] Graph fuse(const Graph& graph, const FuseOptions& options = {});

/// The names that `skip` takes.
[[nodiscard]] Strings fusion_names();

}  // namespace strata
