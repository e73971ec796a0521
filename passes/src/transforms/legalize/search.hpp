#pragma once

#include "strata/passes/pipeline.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata::decomposition {

/// Patterns that look for a way to compute a layer that the target lacks. Each rule is tried, and those of
/// its parts in turn, and the first whose parts all end up supported is kept. They serve one call of
/// `rewrite`, which must not merge layers: what was tried and dropped would be found again. The target
/// must be that of the rewrite. In a graph that is fused, layers stay quantized and in their layout if they
/// can.
[[nodiscard]] Patterns search_for_supported(const Target& target, const PipelineOptions& options);

}  // namespace strata::decomposition
