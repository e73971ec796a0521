#pragma once

#include "strata/report/layer_diff.hpp"

namespace strata::report {

/// A line for each way in which the layer has changed.
[[nodiscard]] Strings detail_lines(const LayerChange& change);
/// What was found, and what was compared.
[[nodiscard]] std::string verdict_of(const LayerDiff& diff);

}  // namespace strata::report
