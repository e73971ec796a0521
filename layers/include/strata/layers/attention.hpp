#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// `softmax(cap(scale * query @ key') + mask) @ value`, on [batch, heads, length, size] or
/// [batch, length, heads * size]. The past goes before the key and value, which gives the present. `scale` is
/// 1 / sqrt(size) unless set, and `cap(s)` is `softcap * tanh(s / softcap)`. A bool mask keeps the keys where
/// it is true.
struct Attention {
  std::optional<std::int64_t> heads{};
  std::optional<std::int64_t> kv_heads{};
  bool causal = false;
  std::optional<float> scale{};
  std::optional<float> softcap{};
  /// The step after which the scores are taken, numbered as in ONNX.
  std::int64_t scores_mode = 0;
  std::optional<DataType> compute_dtype{};
  /// How many keys before and after its own position a query sees; all, if not set.
  std::optional<std::int64_t> left_window{};
  std::optional<std::int64_t> right_window{};
  STRATA_LAYER(Attention, heads, kv_heads, causal, scale, softcap, scores_mode, compute_dtype, left_window,
               right_window);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "query, key, value, [mask], [past key], [past value], [valid lengths]",
            .outputs = "result, [present key], [present value], [scores]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// `g(softmax(f(scale * query @ key'))) @ value`, where f and g are subgraphs, in that order, or do nothing.
struct FlexAttention {
  bool modifies_scores = false;
  bool modifies_probabilities = false;
  std::optional<float> scale{};
  std::optional<DataType> compute_dtype{};
  std::size_t captures = 0;
  STRATA_LAYER(FlexAttention, modifies_scores, modifies_probabilities, scale, compute_dtype, captures);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "query, key, value, captures...", .captures = &captures};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

STRATA_ENUM(UpdateRule, linear, gated, delta, gated_delta);

/// For each token and head: a gated rule multiplies the state S by `exp(decay)`; then `S += key' @ value` or,
/// by a delta rule, `S += rate * key' @ (value - key @ S)`; the result is `scale * query @ S`. S starts at
/// zero unless it is given.
struct LinearAttention {
  std::int64_t heads = 1;
  std::int64_t kv_heads = 1;
  UpdateRule rule = UpdateRule::gated_delta;
  /// If not set: 1 / sqrt(key size).
  std::optional<float> scale{};
  /// The heads of the value and the state, if they outnumber those of the query and the key.
  std::optional<std::int64_t> value_heads{};
  /// If set, a state has a first axis, with the states after each of this many last tokens.
  std::optional<std::int64_t> state_window{};
  STRATA_LAYER(LinearAttention, heads, kv_heads, rule, scale, value_heads, state_window);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "query, key, value, [state], [decay], [rate]",
            .outputs = "result, [state], [each state]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// The gates of a `LinearAttention`: `decay = scale * softplus(a + bias)`, and `rate = sigmoid(b)`.
struct LinearAttentionGate {
  STRATA_LAYER(LinearAttentionGate);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "a, bias, scale, [b]", .outputs = "decay, [rate]"};
  }
};

/// Turns each pair (a, b) of a head's first `rotary_size` features to
/// `(a * cos - b * sin, a * sin + b * cos)`. A pair is one feature from each half or, if `interleaved`, two
/// neighbours. The positions choose rows of the cosines and sines; without them, those have a row for each
/// token.
struct RotaryEmbedding {
  /// If not set, each of these is what the shapes give.
  std::optional<std::int64_t> heads{};
  std::optional<std::int64_t> rotary_size{};
  bool interleaved = false;
  bool packed_batches = false;
  /// Has no effect, and is 1 in a parsed layer: ONNX Runtime ignores its attribute of this name.
  float scale = 1;
  /// Positions of one element and a rank below 2 are that of the first token, and the others count up from
  /// it.
  bool offset_positions = false;
  STRATA_LAYER(RotaryEmbedding, heads, rotary_size, interleaved, packed_batches, scale, offset_positions);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, cosines, sines, [positions]"}; }
};

}  // namespace strata
