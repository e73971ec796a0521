#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_step_attention(Binder& op, StepAttention& layer) {
  op.attribute("num_heads", layer.heads);
  op.attribute("past_present_share_buffer", layer.shares_cache, OtherNumbers::are_true);
  op.attribute("output_qk", layer.gives_scores, OtherNumbers::are_true);
  op.attribute("scale", layer.scale, {0});
  op.attribute("mask_filter_value", layer.mask_value);
}

void bind_projected_step_attention(Binder& op, ProjectedStepAttention& layer) {
  bind_projected_attention(op, layer.operation);
}

void bind_search(Binder& op, TokenSearch& layer) {
  op.attribute("model_type", layer.model_type);
  op.attribute("vocab_size", layer.vocabulary, {-1});
  op.attribute("eos_token_id", layer.end_token);
  op.attribute("pad_token_id", layer.pad_token);
  op.attribute("decoder_start_token_id", layer.start_token, {-1});
  op.attribute("no_repeat_ngram_size", layer.no_repeat_ngram_size);
  op.attribute("early_stopping", layer.early_stopping, OtherNumbers::are_false);

  op.attribute("temperature", layer.temperature);
  op.attribute("top_p", layer.top_p);
  op.attribute("min_tokens_to_keep", layer.least_tokens_kept);
  op.attribute("filter_value", layer.filter_value);
  op.attribute("custom", layer.custom_sampling, OtherNumbers::are_true);
  op.attribute("presence_penalty", layer.presence_penalty);

  op.attribute("translate_token_id", layer.translate_token);
  op.attribute("transcribe_token_id", layer.transcribe_token);
  op.attribute("start_of_lm_token_id", layer.language_model_token);
  op.attribute("no_speech_token_id", layer.no_speech_token);
  op.attribute("no_timestamps_token_id", layer.no_timestamps_token);
  op.attribute("beginning_timestamp_token_id", layer.first_timestamp_token);
  op.attribute("decoder_output_cross_qk", layer.gives_cross_scores, OtherNumbers::are_true);

  op.has_subgraph("encoder", layer.has_encoder);
  op.has_subgraph("init_decoder", layer.has_first_decoder);
  std::vector<std::string_view> names{"decoder"};
  if (layer.has_encoder) names.emplace_back("encoder");
  if (layer.has_first_decoder) names.emplace_back("init_decoder");
  op.subgraphs(std::move(names), layer.captures);
}

}  // namespace

std::span<const Row> decoding_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_step_attention>("DecoderMaskedMultiHeadAttention", runtime),
      row<bind_projected_step_attention>("DecoderMaskedSelfAttention", runtime),
      row<bind_search, fixed<&TokenSearch::method, SearchMethod::greedy>>("GreedySearch", runtime),
      row<bind_search, fixed<&TokenSearch::method, SearchMethod::sampling>>("Sampling", runtime),
      row<bind_search, fixed<&TokenSearch::method, SearchMethod::beam>>("BeamSearch", runtime),
      row<bind_search, fixed<&TokenSearch::method, SearchMethod::whisper_beam>>("WhisperBeamSearch", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
