#pragma once

#include "strata/passes/backend.hpp"

namespace strata::test {

/// Runs the layers that exporters' chains are made of, each straight from its definition.
Backend reference_backend();

/// A float tensor that holds `first`, `first + 1`, ...
Tensor counting(const Ints& dims, float first = 1);

}  // namespace strata::test
