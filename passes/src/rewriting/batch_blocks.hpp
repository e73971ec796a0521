#pragma once

#include "rewriting/rewrite.hpp"

namespace strata::rewriting {

/// The `SpaceToBatchNd` or `BatchToSpaceNd` that a chain of layers up to `last` provably is.
[[nodiscard]] std::optional<Step> recognize_batch_blocks(const Plan& plan, const Layer& last);

}  // namespace strata::rewriting
