#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/transformer.hpp"

namespace strata {

// ONNX Runtime's operators for generating text. Inputs and outputs are in its order.

/// `GroupQueryAttention` on the tokens of all sequences in one list, [tokens, features], with a cache in
/// blocks: [blocks, block size, heads, size]. The table names each sequence's blocks. The caches are updated
/// in place.
struct PagedAttention {
  std::int64_t heads = 1;
  std::int64_t kv_heads = 1;
  bool causal = true;
  std::optional<std::int64_t> local_window{};
  bool rotary = false;
  bool rotary_interleaved = false;
  /// The first feature of a head that is turned.
  std::int64_t rotary_offset = 0;
  std::optional<float> scale{};
  std::optional<float> softcap{};
  float epsilon = 1e-6F;
  /// There is no value: it is the first `value_size` features of the key, or all of them.
  bool latent = false;
  std::optional<std::int64_t> value_size{};
  CacheQuantization key_quantization = CacheQuantization::none;
  CacheQuantization value_quantization = CacheQuantization::none;
  /// What the caches hold, if that is not their own dtype.
  std::optional<DataType> key_dtype{};
  std::optional<DataType> value_dtype{};
  STRATA_LAYER(PagedAttention, heads, kv_heads, causal, local_window, rotary, rotary_interleaved,
               rotary_offset, scale, softcap, epsilon, latent, value_size, key_quantization,
               value_quantization, key_dtype, value_dtype);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "query, [key], [value], key cache, [value cache], starts, past lengths, table, [cosines], "
                "[sines], [slots], [sinks], [query gain], [key gain], [key scale], [value scale], [length "
                "bounds]",
            .outputs = "result, [key cache], [value cache]"};
  }
  [[nodiscard]] static bool is_pure(const Layer& /*layer*/) { return false; }
  [[nodiscard]] static Dim macs(const Layer& /*layer*/) { return {}; }
};

/// Causal `GroupQueryAttention` in which a block of queries sees only some blocks of keys. Each layout lists
/// them as compressed rows, and the heads take the layouts in turn. The cache keeps its length.
struct SparseAttention {
  std::int64_t heads = 1;
  std::int64_t kv_heads = 1;
  std::int64_t block_size = 1;
  bool rotary = false;
  bool rotary_interleaved = false;
  std::optional<float> scale{};
  STRATA_LAYER(SparseAttention, heads, kv_heads, block_size, rotary, rotary_interleaved, scale);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "query, [key], [value], past key, past value, row starts, columns, total length, key "
                "lengths, [cosines], [sines]",
            .outputs = "result, [present key], [present value]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// `MultiHeadAttention` for one token, in a beam search. The beam indices say which beam's cache holds each
/// earlier token. A key and value of rank 4 are those of an encoder, and have no cache.
struct StepAttention {
  std::int64_t heads = 1;
  bool shares_cache = false;
  bool gives_scores = false;
  std::optional<float> scale{};
  std::optional<float> mask_value{};
  STRATA_LAYER(StepAttention, heads, shares_cache, gives_scores, scale, mask_value);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "query, [key], [value], [key mask], [attention bias], [past key], [past value], [past "
                "length], [beams], [beam indices], [bias]",
            .outputs = "result, [present key], [present value], [scores]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// `ProjectedAttention` for one token, with beam indices as for `StepAttention`.
struct ProjectedStepAttention {
  ProjectedAttention operation{};
  STRATA_LAYER(ProjectedStepAttention, operation);
  [[nodiscard]] LayerTraits traits() const {
    return {
        .inputs = "data, weights, bias, [mask], past, [attention bias], past length, [beams], [beam indices]",
        .outputs = "result, [present]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const { return operation.macs(layer); }
};

STRATA_ENUM(SearchMethod, greedy, sampling, beam, whisper_beam);

/// Extends a prompt by one token for each run of the decoder. The subgraphs are the decoder, then the encoder
/// and the decoder for the first run, if it has those. Fields mean what ONNX Runtime's attributes do.
struct TokenSearch {
  SearchMethod method{};
  /// 0 for a decoder alone, 1 with an encoder, 2 for Whisper.
  std::int64_t model_type = 0;
  std::optional<std::int64_t> vocabulary{};
  std::int64_t end_token = 0;
  std::int64_t pad_token = 0;
  std::optional<std::int64_t> start_token{};
  std::int64_t no_repeat_ngram_size = 0;
  bool early_stopping = false;

  float temperature = 1;
  float top_p = 0;
  std::int64_t least_tokens_kept = 0;
  float filter_value = -1e20F;
  bool custom_sampling = false;
  float presence_penalty = 0;

  std::optional<std::int64_t> translate_token{};
  std::optional<std::int64_t> transcribe_token{};
  std::optional<std::int64_t> language_model_token{};
  std::optional<std::int64_t> no_speech_token{};
  std::optional<std::int64_t> no_timestamps_token{};
  std::optional<std::int64_t> first_timestamp_token{};
  bool gives_cross_scores = false;

  bool has_encoder = false;
  bool has_first_decoder = false;
  std::size_t captures = 0;
  STRATA_LAYER(TokenSearch, method, model_type, vocabulary, end_token, pad_token, start_token,
               no_repeat_ngram_size, early_stopping, temperature, top_p, least_tokens_kept, filter_value,
               custom_sampling, presence_penalty, translate_token, transcribe_token, language_model_token,
               no_speech_token, no_timestamps_token, first_timestamp_token, gives_cross_scores, has_encoder,
               has_first_decoder, captures);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "prompt, most tokens, options..., captures...",
            .outputs = "sequences, scores...",
            .operation = &method,
            .captures = &captures};
  }
  [[nodiscard]] static bool is_pure(const Layer& /*layer*/) { return false; }
  [[nodiscard]] static Dim macs(const Layer& /*layer*/) { return {}; }
};

}  // namespace strata
