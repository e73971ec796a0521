#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Scaled dot-product attention, on [batch, heads, length, size] or [batch, length, heads * size].
/// Inputs: query, key, value, [mask], [past key], [past value], [valid lengths].
/// Outputs: data, [present key], [present value], [scores].
struct Attention {
  std::optional<std::int64_t> heads{};
  std::optional<std::int64_t> kv_heads{};
  bool causal = false;
  std::optional<float> scale{};
  std::optional<float> softcap{};
  /// The step after which the scores are taken, numbered as in ONNX.
  std::int64_t scores_mode = 0;
  std::optional<DataType> compute_dtype{};
  STRATA_LAYER(Attention, heads, kv_heads, causal, scale, softcap, scores_mode, compute_dtype);
};

/// Attention whose scores and probabilities pass through subgraphs, in that order.
/// Inputs: query, key, value, captured values.
struct FlexAttention {
  bool modifies_scores = false;
  bool modifies_probabilities = false;
  std::optional<float> scale{};
  std::optional<DataType> compute_dtype{};
  std::size_t captures = 0;
  STRATA_LAYER(FlexAttention, modifies_scores, modifies_probabilities, scale, compute_dtype, captures);
};

STRATA_ENUM(UpdateRule, linear, gated, delta, gated_delta);

/// Inputs: query, key, value, [state], [decay], [update rate]. Outputs: data, state.
struct LinearAttention {
  std::int64_t heads = 1;
  std::int64_t kv_heads = 1;
  UpdateRule rule = UpdateRule::gated_delta;
  /// If not set: 1 / sqrt(key size).
  std::optional<float> scale{};
  STRATA_LAYER(LinearAttention, heads, kv_heads, rule, scale);
};

/// Inputs: data, cosines, sines, [positions].
struct RotaryEmbedding {
  /// If not set, each of these is what the shapes give.
  std::optional<std::int64_t> heads{};
  std::optional<std::int64_t> rotary_size{};
  bool interleaved = false;
  bool packed_batches = false;
  float scale = 1;
  STRATA_LAYER(RotaryEmbedding, heads, rotary_size, interleaved, packed_batches, scale);
};

}  // namespace strata
