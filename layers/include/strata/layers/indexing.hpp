#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Takes slices along an axis. Inputs: data, indices.
struct Gather {
  std::int64_t axis = 0;
  STRATA_LAYER(Gather, axis);
};

/// Takes one element for each index. Inputs: data, indices.
struct GatherElements {
  std::int64_t axis = 0;
  STRATA_LAYER(GatherElements, axis);
};

/// Takes a slice for each tuple on the last axis of the indices. Inputs: data, indices.
struct GatherNd {
  std::int64_t batch_dims = 0;
  STRATA_LAYER(GatherNd, batch_dims);
};

STRATA_ENUM(ScatterReduction, none, add, mul, max, min);

/// Inputs: data, indices, updates.
struct ScatterElements {
  std::int64_t axis = 0;
  ScatterReduction reduction = ScatterReduction::none;
  STRATA_LAYER(ScatterElements, axis, reduction);
};

/// Inputs: data, indices, updates.
struct ScatterNd {
  ScatterReduction reduction = ScatterReduction::none;
  STRATA_LAYER(ScatterNd, reduction);
};

STRATA_ENUM(CacheMode, linear, circular);

/// Writes into a cache along `axis`. Inputs: cache, update, [a start for each batch].
struct TensorScatter {
  std::int64_t axis = -2;
  CacheMode mode = CacheMode::linear;
  STRATA_LAYER(TensorScatter, axis, mode);
};

/// Inputs: indices, depth, values (off, on).
struct OneHot {
  std::int64_t axis = -1;
  STRATA_LAYER(OneHot, axis);
};

}  // namespace strata
