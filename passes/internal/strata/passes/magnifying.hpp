#pragma once

// The layers that make a large error of a small one.

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// Whether the result jumps where the input in this slot crosses some number.
[[nodiscard]] bool steps_at(const Layer& layer, std::size_t slot);
/// Whether the result grows without bound where the input in this slot nears 0.
[[nodiscard]] bool has_pole_at(const Layer& layer, std::size_t slot);
/// Whether the value is a few constants, each so large that a sum with it loses many digits.
[[nodiscard]] bool is_large_offset(const Value* value);

}  // namespace strata::rewriting
