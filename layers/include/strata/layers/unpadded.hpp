#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

// Layers on a batch without its padding: [tokens, features]. The offsets, [batch, length], list the place of
// each token in the padded batch, and then those of the padding. The starts are the running sum of the
// lengths, from 0.

/// Keeps the start of each sequence in [batch, length, features].
struct RemovePadding {
  STRATA_LAYER(RemovePadding);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, lengths", .outputs = "result, offsets, starts, longest"};
  }
};

/// The inverse of `RemovePadding`, which pads with zeros.
struct RestorePadding {
  STRATA_LAYER(RestorePadding);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, offsets"}; }
};

/// `MultiHeadAttention` within each sequence. Without a key, the query is [tokens, heads, 3, size].
struct UnpaddedAttention {
  std::int64_t heads = 1;
  std::optional<float> scale{};
  std::optional<float> mask_value{};
  STRATA_LAYER(UnpaddedAttention, heads, scale, mask_value);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "query, [key], [value], [bias], offsets, starts, [attention bias]"};
  }
  [[nodiscard]] static Dim macs(const Layer& /*layer*/) { return {}; }
};

/// `ProjectedAttention` within each sequence.
struct ProjectedUnpaddedAttention {
  std::int64_t heads = 1;
  /// Of query, key and value; empty if they are equal.
  Ints hidden_sizes{};
  std::optional<float> scale{};
  STRATA_LAYER(ProjectedUnpaddedAttention, heads, hidden_sizes, scale);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, bias, offsets, starts, [attention bias]"};
  }
  [[nodiscard]] static Dim macs(const Layer& /*layer*/) { return {}; }
};

}  // namespace strata
