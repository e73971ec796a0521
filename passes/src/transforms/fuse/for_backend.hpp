#pragma once

#include "strata/passes/backend.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata::fusion {

/// The pattern, but declined where it would turn a layer that the backend supports into one that it does not.
[[nodiscard]] Pattern keeping_support(Pattern pattern, const Backend& backend);

/// Replaces a layer that the backend lacks by simpler ones, if it supports all of those.
[[nodiscard]] Pattern spelled_for(const Backend& backend, std::int64_t opset);

}  // namespace strata::fusion
