#pragma once

#include "strata/graph/graph.hpp"

namespace strata::kernels {

/// Computes an output of a typed layer whose inputs are all dense constants with data. It returns nothing for
/// a form that it cannot do, and throws a `Fault` for operands on which the layer would fail.
using Evaluator = std::optional<Tensor> (*)(const Layer& layer, std::size_t slot);

/// Null unless the layer does arithmetic, casts or moves data.
[[nodiscard]] Evaluator evaluator_of(const Layer& layer);

}  // namespace strata::kernels
