#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// The part of a graph that computes the tensors named `outputs` from those named `inputs`, inferred.
///
/// Without `outputs`, they are the graph's own. Without `inputs`, they are those of the graph that the part
/// reads. A dim of a new input that is a formula becomes a dim of its own, with the formula as its name.
/// Throws `std::invalid_argument` for a name that no tensor has, and if the inputs do not suffice; that
/// message names the tensors that are missing.
[[nodiscard]] Graph extract(const Graph& graph, const Strings& inputs, const Strings& outputs = {});

}  // namespace strata
