#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata::layout {

/// If the root reads a transpose out of this layout: the root on what that transpose reads, and then the
/// transpose.
Outcome sink_transpose(Rewriter& r, const Layer& root, Layout layout);

}  // namespace strata::layout
