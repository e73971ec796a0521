#pragma once

#include "strata/graph/graph.hpp"

namespace strata {

/// How many parameters a layer sees in the constant at `slot`.
[[nodiscard]] Dim parameters_at(const Layer& layer, std::size_t slot, const Tensor& tensor);

}  // namespace strata
