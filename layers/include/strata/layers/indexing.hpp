#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Takes slices along an axis: `data[..., indices, ...]`. A negative index counts from the end.
struct Gather {
  std::int64_t axis = 0;
  STRATA_LAYER(Gather, axis);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, indices", .axis = &axis}; }
};

/// Takes one element for each index: along axis 0, `result[i, j] = data[indices[i, j], j]`.
struct GatherElements {
  std::int64_t axis = 0;
  STRATA_LAYER(GatherElements, axis);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, indices", .axis = &axis}; }
};

/// Takes a slice for each tuple on the last axis of the indices, within each of the first `batch_dims` axes.
struct GatherNd {
  std::int64_t batch_dims = 0;
  STRATA_LAYER(GatherNd, batch_dims);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, indices"}; }
};

STRATA_ENUM(ScatterReduction, none, add, mul, max, min, mean);

/// The data, with each update written, or combined by `reduction`, where `GatherElements` would read.
struct ScatterElements {
  std::int64_t axis = 0;
  ScatterReduction reduction = ScatterReduction::none;
  STRATA_LAYER(ScatterElements, axis, reduction);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, indices, updates", .axis = &axis}; }
};

/// The data, with each update written, or combined by `reduction`, where `GatherNd` would read.
struct ScatterNd {
  ScatterReduction reduction = ScatterReduction::none;
  STRATA_LAYER(ScatterNd, reduction);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, indices, updates"}; }
};

STRATA_ENUM(CacheMode, linear, circular);

/// The cache, with the update written along `axis` from each batch's start, or from 0.
struct TensorScatter {
  std::int64_t axis = -2;
  CacheMode mode = CacheMode::linear;
  STRATA_LAYER(TensorScatter, axis, mode);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "cache, update, [starts]", .axis = &axis}; }
};

/// `values[1]` at each index on a new axis that is `depth` long, and `values[0]` elsewhere.
struct OneHot {
  std::int64_t axis = -1;
  STRATA_LAYER(OneHot, axis);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "indices, depth, values", .axis = &axis, .axes_in = AxesIn::output};
  }
};

}  // namespace strata
