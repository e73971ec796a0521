#pragma once

#include "strata/graph/graph.hpp"

namespace strata::bindings {

/// What ONNX's operators cannot do in an opset though their signatures allow it, since it depends on the
/// operands' shapes or values. Returns what the layer needs, or nothing if it is within the limits.
/// `inputs` are the layer's, with constants in place of the captures that stand for them.
[[nodiscard]] std::string_view limit_passed(const Layer& layer, std::span<const Value* const> inputs,
                                            std::int64_t opset);

}  // namespace strata::bindings
