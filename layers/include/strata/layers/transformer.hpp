#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

// The transformer blocks that ONNX Runtime's tools fuse. Inputs and outputs are in its order.

/// Projects its input to query, key and value, then attends. Inputs: data, weights, [bias], [mask],
/// [past], [attention bias], [past length]. Outputs: data, [present].
struct ProjectedAttention {
  std::int64_t heads = 1;
  /// Of query, key and value; empty if they are equal.
  Ints hidden_sizes{};
  bool causal = false;
  bool shares_cache = false;
  bool rotary = false;
  std::optional<std::int64_t> rotary_size{};
  std::optional<float> scale{};
  std::optional<float> mask_value{};
  STRATA_LAYER(ProjectedAttention, heads, hidden_sizes, causal, shares_cache, rotary, rotary_size, scale,
               mask_value);
};

/// Inputs: query, [key], [value], [bias], [key mask], [attention bias], [past key], [past value],
/// [past length], [beam indices]. Outputs: data, [present key], [present value], [scores].
struct MultiHeadAttention {
  std::int64_t heads = 1;
  bool causal = false;
  std::optional<float> scale{};
  std::optional<float> mask_value{};
  STRATA_LAYER(MultiHeadAttention, heads, causal, scale, mask_value);
};

STRATA_ENUM(CacheQuantization, none, per_tensor, per_channel);

/// Inputs: query, [key], [value], [past key], [past value], key lengths, total length, [cosines], [sines],
/// [positions], [attention bias], [sinks], [key scale], [value scale].
/// Outputs: data, present key, present value, [scores].
struct GroupQueryAttention {
  std::int64_t heads = 1;
  std::int64_t kv_heads = 1;
  std::optional<std::int64_t> local_window{};
  bool rotary = false;
  bool rotary_interleaved = false;
  bool smooth_softmax = false;
  std::optional<float> scale{};
  std::optional<float> softcap{};
  /// 0 for no scores, 1 for those before the softmax, 2 for those after it.
  std::int64_t scores_mode = 0;
  CacheQuantization key_quantization = CacheQuantization::none;
  CacheQuantization value_quantization = CacheQuantization::none;
  std::optional<std::int64_t> cache_bits{};
  STRATA_LAYER(GroupQueryAttention, heads, kv_heads, local_window, rotary, rotary_interleaved, smooth_softmax,
               scale, softcap, scores_mode, key_quantization, value_quantization, cache_bits);
};

/// Inputs: bucket table, query length, key length.
struct RelativePositionBias {
  std::int64_t max_distance = 0;
  bool bidirectional = false;
  STRATA_LAYER(RelativePositionBias, max_distance, bidirectional);
};

STRATA_ENUM(ExpertActivation, relu, gelu, silu, swiglu, identity);

/// Inputs: data, router scores, then the experts' parameters as in `MoE` or, with `weight_bits`, `QMoE`.
struct MixtureOfExperts {
  std::int64_t top_k = 1;
  ExpertActivation activation = ExpertActivation::relu;
  float alpha = 1;
  float beta = 0;
  bool normalize_routing = false;
  bool sparse_mixer = false;
  /// 0 if the gate has a matrix of its own, 1 if it is interleaved with the first, 2 if it is one half of it.
  std::int64_t swiglu_fusion = 0;
  std::optional<float> swiglu_limit{};
  std::optional<std::int64_t> weight_bits{};
  std::optional<std::int64_t> block_size{};
  STRATA_LAYER(MixtureOfExperts, top_k, activation, alpha, beta, normalize_routing, sparse_mixer,
               swiglu_fusion, swiglu_limit, weight_bits, block_size);
};

}  // namespace strata
