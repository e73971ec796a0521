#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Joins its inputs along an axis that they have.
struct Concat {
  std::int64_t axis = 0;
  STRATA_LAYER(Concat, axis);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "first, others...", .use = DataUse::along_axes, .axis = &axis};
  }
};

/// Joins inputs of one shape and dtype along a new axis, which is counted in the output.
struct Stack {
  std::int64_t axis = 0;
  STRATA_LAYER(Stack, axis);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "first, others...", .axis = &axis, .axes_in = AxesIn::output};
  }
};

/// Cuts the data into one part for each output. Without sizes, the parts are equal.
struct Split {
  std::int64_t axis = 0;
  /// Without sizes, the last part may be smaller than the others.
  bool uneven = false;
  STRATA_LAYER(Split, axis, uneven);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, [sizes]", .outputs = "parts...", .use = DataUse::along_axes, .axis = &axis};
  }
};

}  // namespace strata
