#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {

ProjectedAttention parse_projected_attention(Node& node) {
  return {.heads = node.get<std::int64_t>("num_heads"),
          .hidden_sizes = node.get<Ints>("qkv_hidden_sizes"),
          .causal = node.get<bool>("unidirectional"),
          .shares_cache = node.find<bool>("past_present_share_buffer").value_or(false),
          .rotary = node.find<bool>("do_rotary").value_or(false),
          .rotary_size = node.find<std::int64_t>("rotary_embedding_dim"),
          .scale = node.find<float>("scale"),
          .mask_value = node.find<float>("mask_filter_value")};
}

MultiHeadAttention parse_multi_head_attention(Node& node) {
  return {node.get<std::int64_t>("num_heads"), node.get<bool>("unidirectional"), node.find<float>("scale"),
          node.find<float>("mask_filter_value")};
}

GroupQueryAttention parse_group_query_attention(Node& node) {
  return {.heads = node.get<std::int64_t>("num_heads"),
          .kv_heads = node.get<std::int64_t>("kv_num_heads"),
          .local_window = unless<std::int64_t>(-1, node, "local_window_size"),
          .rotary = node.find<bool>("do_rotary").value_or(false),
          .rotary_interleaved = node.find<bool>("rotary_interleaved").value_or(false),
          .smooth_softmax = node.get<std::int64_t>("smooth_softmax") == 1,
          .scale = node.find<float>("scale"),
          .softcap = unless(0.0F, node, "softcap"),
          .scores_mode = node.get<std::int64_t>("qk_output"),
          .key_quantization = node.choice<CacheQuantization>("k_quant_type"),
          .value_quantization = node.choice<CacheQuantization>("v_quant_type"),
          .cache_bits = node.find<std::int64_t>("kv_cache_bit_width")};
}

RelativePositionBias parse_relative_position_bias(Node& node) {
  return {node.get<std::int64_t>("max_distance"), node.get<bool>("is_bidirectional")};
}

MixtureOfExperts parse_moe(Node& node) {
  return {.top_k = node.get<std::int64_t>("k"),
          .activation = node.choice<ExpertActivation>("activation_type"),
          .alpha = node.get<float>("activation_alpha"),
          .beta = node.get<float>("activation_beta"),
          .normalize_routing = node.get<bool>("normalize_routing_weights"),
          .sparse_mixer = node.get<bool>("use_sparse_mixer"),
          .swiglu_fusion = node.get<std::int64_t>("swiglu_fusion"),
          .swiglu_limit = node.find<float>("swiglu_limit"),
          .weight_bits = node.find<std::int64_t>("expert_weight_bits"),
          .block_size = node.find<std::int64_t>("block_size")};
}

}  // namespace strata::parser
