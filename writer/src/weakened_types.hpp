#pragma once

// Copies of a graph that know less than it does, so that all they know is safe to write.
// Each is inferred, and its values have the original's indices.

#include "strata/graph/graph.hpp"

namespace strata::writer {

/// Past an unknown operator, inference takes the shapes that the model declares, which may be stale.
/// Nothing if the graph uses none.
[[nodiscard]] std::optional<Graph> without_declared_shapes(const Graph& graph);

/// For a few layers, onnx's own inference gives other types than runtimes and Strata do, and its checker
/// refuses a model that has the true ones. Nothing if the graph has no such layer.
[[nodiscard]] std::optional<Graph> without_disputed_types(const Graph& graph);

}  // namespace strata::writer
