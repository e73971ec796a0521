#pragma once

#include "strata/bindings/imports.hpp"

namespace strata::writer {

inline constexpr std::int64_t least_target_opset = 9;

/// The model's IR version, raised as far as the graph's contents need, and moved along with its opset.
[[nodiscard]] std::int64_t ir_version_for(const Graph& graph, const bindings::Imports& imports);

}  // namespace strata::writer
