#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// A `MatMul` of two operands that does nothing else.
[[nodiscard]] bool is_plain_product(const Layer& layer);
/// A `Gemm` or convolution that ends with its bias: it has no residual and no activation.
[[nodiscard]] bool ends_with_bias(const Layer& layer);

/// The tensor of constant weights that a rewrite is about to change. Declines if the data is absent, or other
/// layers read it too and a second copy would swell the file.
[[nodiscard]] const Tensor& weights_to_change(Rewriter& r, const Value& weights);

}  // namespace strata::rewriting
