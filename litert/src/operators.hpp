#pragma once

#include "builder.hpp"

namespace strata::litert {

/// Adds the operators for a layer that the target "litert" supports.
void add_operators(Builder& out, const Layer& layer);

}  // namespace strata::litert
