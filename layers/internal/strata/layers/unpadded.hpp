#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/attention.hpp"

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

/// `CausalConvolution` within each sequence. The updates hold the first `counts` tokens of each.
struct UnpaddedCausalConvolution {
  bool silu = false;
  std::int64_t dilation = 1;
  std::int64_t update_capacity = 0;
  /// Each token may add deltas to the two taps: those from `delta_offset` on, one for each group of channels.
  std::int64_t group_size = 1;
  std::int64_t delta_offset = 0;
  STRATA_LAYER(UnpaddedCausalConvolution, silu, dilation, update_capacity, group_size, delta_offset);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, starts, [bias], state, [counts], [deltas], [previous mask]",
            .outputs = "result, [state], [updates]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// What is made of a decay `g`. `softplus`: `-exp(a) * softplus(g + bias)`. `sigmoid`:
/// `gate_bound * sigmoid(exp(a) * (g + bias))`.
STRATA_ENUM(DecayGate, none, softplus, sigmoid);

/// `LinearAttention` within each sequence, on [tokens, heads, size] or [batch, length, heads, size]. The
/// state is [batch, value heads, value size, key size]. Without a key, the query's last axis holds all three.
struct UnpaddedLinearAttention {
  UpdateRule rule = UpdateRule::gated_delta;
  /// If not set: 1 / sqrt(key size).
  std::optional<float> scale{};
  DecayGate gate = DecayGate::none;
  float gate_bound = -5;
  bool sigmoid_rate = false;
  /// Each head of query and key is first scaled to length 1.
  bool normalizes = false;
  /// The updates hold the decay, the key and the change of at most this many first tokens.
  std::int64_t update_capacity = 0;
  STRATA_LAYER(UnpaddedLinearAttention, rule, scale, gate, gate_bound, sigmoid_rate, normalizes,
               update_capacity);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "query, [key], [value], [starts], [decay], [rate], [state], [a], [bias], [counts], [active]",
            .outputs = "result, [state], [updates]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

}  // namespace strata
