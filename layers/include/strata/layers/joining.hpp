#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Joins its inputs along an axis that they have.
struct Concat {
  std::int64_t axis = 0;
  STRATA_LAYER(Concat, axis);
};

/// Joins inputs of one shape and dtype along a new axis, which is counted in the output.
struct Stack {
  std::int64_t axis = 0;
  STRATA_LAYER(Stack, axis);
};

/// Cuts data into one part for each output. Inputs: data, [sizes; equal if omitted].
struct Split {
  std::int64_t axis = 0;
  /// Without sizes, the last part may be smaller than the others.
  bool uneven = false;
  STRATA_LAYER(Split, axis, uneven);
};

}  // namespace strata
