#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// The same computation without what exporters leave behind, in subgraphs too:
/// - a value whose elements are known becomes a constant, or a formula in the input dims;
/// - `Identity` and dead layers go;
/// - chains that provably are a `Stack`, `SpaceToBatchNd` or `BatchToSpaceNd` become that layer.
///
/// Inputs and outputs keep their names and types. The result holds for the inputs' present types, so set
/// those first. A graph with errors comes back unchanged.
[[nodiscard]] Graph fold(const Graph& graph);

}  // namespace strata
