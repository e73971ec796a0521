#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

// The transformer blocks that ONNX Runtime's tools fuse. Inputs and outputs are in its order.

/// `Attention` on the query, key and value that `data @ weights + bias` holds side by side. Past and present
/// stack the key and the value.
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
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, weights, [bias], [mask], [past], [attention bias], [past length]",
            .outputs = "result, [present]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// `Attention` on query, key and value plus their parts of the bias. If key and value have rank 4, only the
/// query's part is added. Without a key, the query holds all three.
struct MultiHeadAttention {
  std::int64_t heads = 1;
  bool causal = false;
  std::optional<float> scale{};
  std::optional<float> mask_value{};
  STRATA_LAYER(MultiHeadAttention, heads, causal, scale, mask_value);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "query, [key], [value], [bias], [key mask], [attention bias], [past key], [past value], "
                "[past length], [beam indices]",
            .outputs = "result, [present key], [present value], [scores]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

STRATA_ENUM(CacheQuantization, none, per_tensor, per_channel);

/// Causal `Attention` with a cache that may be longer than what it holds: each batch has `key lengths + 1`
/// keys. With `rotary`, query and key pass through `RotaryEmbedding` first. Without a key, the query holds
/// all three.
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
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "query, [key], [value], [past key], [past value], key lengths, total length, [cosines], "
                "[sines], [positions], [attention bias], [sinks], [key scale], [value scale]",
            .outputs = "result, [present key], [present value], [scores]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// T5's bias: for each head, query and key, the table's entry for the bucket of their distance.
struct RelativePositionBias {
  std::int64_t max_distance = 0;
  bool bidirectional = false;
  STRATA_LAYER(RelativePositionBias, max_distance, bidirectional);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "table, query length, key length"}; }
};

STRATA_ENUM(ExpertActivation, relu, gelu, silu, swiglu, identity);

/// For each token, the sum over its `top_k` experts of
/// `softmax(router scores) * second(activation(first(x)))`. Each of an expert's two or three matrices is
/// followed by its bias or, with `weight_bits`, by its scales and its bias.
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
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, router scores, experts..."}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

}  // namespace strata
