#pragma once

#include "strata/graph/graph.hpp"

namespace strata::writer {

/// For a few layers, onnx's own inference gives other types than runtimes and Strata do, and its checker
/// refuses a model that has the true ones. This infers a copy of the graph in which those types are open,
/// so that all it still knows is safe to write. Nothing if the graph has no such layer.
[[nodiscard]] std::optional<Graph> without_disputed_types(const Graph& graph);

}  // namespace strata::writer
