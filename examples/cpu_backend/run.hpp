#pragma once

#include "strata/passes/backend.hpp"

namespace cpu {

/// Runs a graph with a tensor for each input, and returns its outputs. Throws `std::invalid_argument` if the
/// graph does not accept them, and `strata::Unsupported` if the backend cannot run a layer.
std::vector<strata::Tensor> run(const strata::Graph& graph, const strata::Backend& backend,
                                const std::vector<strata::Tensor>& inputs);

}  // namespace cpu
