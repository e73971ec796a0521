#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// The indices of the elements that are not zero, as [rank, count].
struct NonZero {
  STRATA_LAYER(NonZero);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// Keeps the slices where a condition holds; without an axis, the elements.
struct Compress {
  std::optional<std::int64_t> axis{};
  STRATA_LAYER(Compress, axis);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, condition", .axis = axis ? &*axis : nullptr};
  }
};

/// The distinct slices or, without an axis, elements.
struct Unique {
  std::optional<std::int64_t> axis{};
  bool sorted = true;
  STRATA_LAYER(Unique, axis, sorted);
  [[nodiscard]] LayerTraits traits() const {
    return {.outputs = "values, [first indices], [inverse indices], [counts]",
            .axis = axis ? &*axis : nullptr};
  }
};

/// The k largest or smallest elements along an axis.
struct TopK {
  std::int64_t axis = -1;
  bool largest = true;
  bool sorted = true;
  STRATA_LAYER(TopK, axis, largest, sorted);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, k", .outputs = "values, indices", .use = DataUse::along_axes, .axis = &axis};
  }
};

/// For each batch and class, keeps boxes by falling score, but none that overlaps a kept one by more than the
/// threshold. Gives rows of batch, class and box.
struct NonMaxSuppression {
  bool center_point_box = false;
  STRATA_LAYER(NonMaxSuppression, center_point_box);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "boxes, scores, [most per class], [overlap threshold], [score threshold]"};
  }
};

}  // namespace strata
