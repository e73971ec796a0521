#pragma once

#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// A size on the way to a dim, and the value in which it first appears.
struct HistoryStep {
  const Value* value;
  Dim dim;
};

/// The steps that made a dim of `value` what it is, in the graph's order. Layers that only pass a size on
/// are left out. Throws `std::out_of_range` if there is no such axis.
[[nodiscard]] std::vector<HistoryStep> history_of(const Value& value, std::size_t axis);

/// Where knowledge of `value` was lost: the first of the unbroken line of values of unknown rank that it
/// is computed from, or else `value` itself.
[[nodiscard]] const Value& first_unknown(const Value& value);

}  // namespace strata
