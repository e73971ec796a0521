#pragma once

#include "strata/graph/dim.hpp"

namespace strata {

/// Lets a known dim be the key of a `FlatMap`.
[[nodiscard]] std::uint64_t flat_hash(const Dim& dim);

}  // namespace strata
