#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// The value of this name or, if there is none, those that it matches as a glob, in the graph's order.
/// Constants are left out, unless nothing else matches.
[[nodiscard]] Values find_values(const Graph& graph, std::string_view pattern);
/// What any of the patterns finds, once each. Throws `std::invalid_argument` if one finds nothing.
[[nodiscard]] Values values_named(const Graph& graph, const Strings& patterns);

/// The part of a graph that computes the tensors named `outputs` from those named `inputs`, inferred.
/// Names may be globs.
///
/// Without `outputs`, they are the graph's own. Without `inputs`, they are those of the graph that the part
/// reads. A dim of a new input that is a formula becomes a dim of its own, with the formula as its name.
/// Throws `std::invalid_argument` for a name that no tensor has, and if the inputs do not suffice; that
/// message names the tensors that are missing.
[[nodiscard]] Graph extract(const Graph& graph, const Strings& inputs, const Strings& outputs = {});

/// What `--inputs`, `--outputs` and `--add-outputs` leave of a graph; all of it, if there are none.
[[nodiscard]] Graph select_part(Graph graph, const Strings& inputs, Strings outputs,
                                const Strings& added_outputs);

}  // namespace strata
