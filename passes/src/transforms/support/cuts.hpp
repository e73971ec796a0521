#pragma once

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// What a `Slice` does to one axis, as it states it.
struct Cut {
  std::size_t axis;
  Dim start;
  Dim end;
  std::int64_t step = 1;

  friend bool operator==(const Cut&, const Cut&) = default;
};

/// Nothing unless the layer is a `Slice` whose bounds are formulas, and whose axes and steps are numbers.
[[nodiscard]] std::optional<std::vector<Cut>> cuts_of(const Layer& layer);

/// The places from `first` up to `end` on one axis.
struct Stretch {
  std::size_t axis;
  Dim first;
  Dim end;
};

/// Nothing unless the layer is a `Slice` that takes one stretch of one axis.
[[nodiscard]] std::optional<Stretch> stretch_of(const Layer& layer);

/// The place at which a cut with a positive step starts, on an axis of this size; unknown if that depends.
[[nodiscard]] Dim first_place(const Cut& cut, const Dim& size);

}  // namespace strata::rewriting
