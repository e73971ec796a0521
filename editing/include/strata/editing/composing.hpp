#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// A tensor of the first model, and the input of the second that it feeds.
struct Connection {
  std::string from;
  std::string to;
};

/// Each output of `first` that has the name of an input of `second`.
[[nodiscard]] std::vector<Connection> connections_by_name(const Graph& first, const Graph& second);

/// Both models as one, in the newer of their opsets. It has their inputs and outputs that are not connected.
/// Tensors and dims that only share a name stay apart: those of `second` get a number after it.
///
/// Throws `std::invalid_argument` for a name that a model lacks, and a `Fault` for types that do not fit.
[[nodiscard]] Graph merge(const Graph& first, const Graph& second,
                          const std::vector<Connection>& connections);

/// One more stage than there are cuts. A cut is the tensors that its stage computes last, by names or globs.
///
/// A stage reads inputs of the model and outputs of earlier stages, by their names. All that crosses a cut is
/// passed on, and each output of the model comes from the stage that computes it.
/// Throws `std::invalid_argument` for a name that no tensor has, and if a stage would be empty.
[[nodiscard]] std::vector<Graph> split(const Graph& graph, const std::vector<Strings>& cuts);

}  // namespace strata
