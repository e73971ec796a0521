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
  [[nodiscard]] Dim scaled_channels(const Inference& in, std::size_t slot) const;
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

/// `Attention` with a cache that may be longer than what it holds: each batch has `key lengths + 1` keys.
/// Each head of query and key first passes through an RMS norm, if it has a gain, and then, with `rotary`,
/// through `RotaryEmbedding`. Without a key, the query holds all three. Rows past the query lengths are
/// padding.
struct GroupQueryAttention {
  std::int64_t heads = 1;
  std::int64_t kv_heads = 1;
  /// How many keys a query sees, its own among them.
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
  bool causal = true;
  /// The cache keeps its length, and drops the oldest keys outside the local window.
  bool sliding_cache = false;
  float query_epsilon = 1e-6F;
  float key_epsilon = 1e-6F;
  STRATA_LAYER(GroupQueryAttention, heads, kv_heads, local_window, rotary, rotary_interleaved, smooth_softmax,
               scale, softcap, scores_mode, key_quantization, value_quantization, cache_bits, causal,
               sliding_cache, query_epsilon, key_epsilon);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "query, [key], [value], [past key], [past value], key lengths, total length, [cosines], "
                "[sines], [positions], [attention bias], [sinks], [key scale], [value scale], [query gain], "
                "[key gain], [query lengths]",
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

/// WavLM's bias: `(u * (r * scale - 1) + 2) * position bias`. For each token and head, u and r are the
/// sigmoids of the sums of the two halves of `(query + query bias) @ weights + bias`. With offsets, the query
/// is packed.
struct GatedPositionBias {
  std::int64_t heads = 1;
  STRATA_LAYER(GatedPositionBias, heads);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "query, query bias, position bias, weights, bias, scale, [offsets]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// DeBERTa's scores: `factor * (content + content to position + position to content)`, where the last two are
/// read at the distance of query and key, in buckets up to `span`.
struct DisentangledScores {
  std::int64_t span = 0;
  float factor = 1;
  STRATA_LAYER(DisentangledScores, span, factor);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "content, content to position, position to content"};
  }
};

/// `relu2` is the square of `relu`; `geglu` gates with `gelu_tanh`.
STRATA_ENUM(ExpertActivation, relu, gelu, silu, swiglu, identity, geglu, relu2);
/// How quantized experts hold their weights, by ONNX Runtime's names.
STRATA_ENUM(ExpertCode, integer, fp4, nvfp4, fp8, wfp4afp8);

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
  /// `swiglu_limit` clamps the gate after its activation, not before.
  bool limits_activated = false;
  ExpertCode weight_code = ExpertCode::integer;
  /// The bits of each matrix, if they differ from `weight_bits`.
  std::optional<std::int64_t> first_bits{};
  std::optional<std::int64_t> second_bits{};
  std::optional<std::int64_t> third_bits{};
  /// The order of the weights' bytes, as ONNX Runtime's `weights_prepacked` numbers it.
  std::int64_t packing = -1;
  /// As for `BlockQuantizedMatMul`.
  std::int64_t accuracy_level = 0;
  STRATA_LAYER(MixtureOfExperts, top_k, activation, alpha, beta, normalize_routing, sparse_mixer,
               swiglu_fusion, swiglu_limit, weight_bits, block_size, limits_activated, weight_code,
               first_bits, second_bits, third_bits, packing, accuracy_level);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, router scores, experts..."}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] std::optional<Dim> weights_in(const Layer& layer, std::size_t slot) const;
};

}  // namespace strata
