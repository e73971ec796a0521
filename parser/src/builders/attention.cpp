#include "builders/builders.hpp"

namespace strata::parser {

Attention parse_attention(Node& node) {
  return {.heads = node.find<std::int64_t>("q_num_heads"),
          .kv_heads = node.find<std::int64_t>("kv_num_heads"),
          .causal = node.get<bool>("is_causal"),
          .scale = node.find<float>("scale"),
          .softcap = node.get<float>("softcap"),
          .scores_mode = node.get<std::int64_t>("qk_matmul_output_mode"),
          .softmax_dtype = node.find<DataType>("softmax_precision")};
}

FlexAttention parse_flex_attention(Node& node) {
  return {.modifies_scores = node.has_attribute("score_mod"),
          .modifies_probabilities = node.has_attribute("prob_mod"),
          .scale = node.find<float>("scale"),
          .softmax_dtype = node.find<DataType>("softmax_precision"),
          .captures = node.add_subgraphs({"score_mod", "prob_mod"})};
}

LinearAttention parse_linear_attention(Node& node) {
  return {node.get<std::int64_t>("q_num_heads"), node.get<std::int64_t>("kv_num_heads"),
          node.choice<UpdateRule>("update_rule"), node.get<float>("scale")};
}

RotaryEmbedding parse_rotary_embedding(Node& node, bool positions_come_second) {
  if (positions_come_second) node.select_inputs({0, 2, 3, 1});
  return {.heads = node.find<std::int64_t>("num_heads").value_or(0),
          .rotary_size = node.find<std::int64_t>("rotary_embedding_dim").value_or(0),
          .interleaved = node.find<bool>("interleaved").value_or(false),
          .packed_batches = node.find<bool>("is_packed_batching").value_or(false),
          .scale = node.find<float>("scale").value_or(1)};
}

}  // namespace strata::parser
