#pragma once

// Which ONNX nodes a new layer came from.

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// Gives one of the layers that a rewrite has added, from index `first_new` on, the name of the layer that
/// they replace and the origins of all that died with it. That heir is `credited`, or else the one behind any
/// moves that make the first result. Layers that only finish what the heir makes come from no node.
void pass_on_origins(Graph& graph, std::string_view name, const Values& results, std::size_t first_new,
                     const Layer* credited, std::span<const Layer* const> died);

}  // namespace strata::rewriting
