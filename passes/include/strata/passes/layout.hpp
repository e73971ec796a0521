#pragma once

#include "strata/passes/backend.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata {

struct LayoutOptions {
  /// A layer keeps its layout if this supports it only so.
  const Backend* backend = nullptr;
  /// As for `fuse`.
  std::optional<std::int64_t> opset{};
  std::vector<Rewrite>* log = nullptr;
};

/// The same computation with each layer that has a layout, its weights, and the layers between two such in
/// this layout. Transposes are left only where the graph's inputs, its outputs or another layer need them. A
/// graph with errors comes back unchanged. Throws `std::invalid_argument` if the layout is unspecified.
[[nodiscard]] Graph with_layout(const Graph& graph, Layout layout, const LayoutOptions& options = {});

}  // namespace strata
