#pragma once

#include "strata/passes/pipeline.hpp"

namespace strata {

/// Whether a layer of the graph itself quantizes to uint8, or takes such codes.
[[nodiscard]] bool has_unsigned_codes(const Graph& graph);
/// The same computation on int8 codes: each uint8 code and its zero point are less by 128.
[[nodiscard]] Graph with_signed_codes(const Graph& graph, Context& context);
/// Constant 8-bit codes or zero points, with the other sign.
[[nodiscard]] Tensor with_other_sign(const Tensor& codes);

}  // namespace strata
