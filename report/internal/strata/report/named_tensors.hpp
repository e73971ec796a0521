#pragma once

#include "strata/graph/graph.hpp"

namespace strata::report {

/// The tensor with this name, or else the outputs of the layer that has it. Throws `std::invalid_argument`,
/// with suggestions, if there is neither.
[[nodiscard]] Values tensors_named(const Graph& graph, const std::string& name);

}  // namespace strata::report
