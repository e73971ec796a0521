#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {

Attention parse_attention(Node& node) {
  return {.heads = node.find<std::int64_t>("q_num_heads"),
          .kv_heads = node.find<std::int64_t>("kv_num_heads"),
          .causal = node.get<bool>("is_causal"),
          .scale = node.find<float>("scale"),
          .softcap = unless(0.0F, node, "softcap"),
          .scores_mode = node.get<std::int64_t>("qk_matmul_output_mode"),
          .compute_dtype = node.find<DataType>("softmax_precision")};
}

FlexAttention parse_flex_attention(Node& node) {
  return {.modifies_scores = node.has_attribute("score_mod"),
          .modifies_probabilities = node.has_attribute("prob_mod"),
          .scale = node.find<float>("scale"),
          .compute_dtype = node.find<DataType>("softmax_precision"),
          .captures = add_subgraphs(node, {"score_mod", "prob_mod"})};
}

LinearAttention parse_linear_attention(Node& node) {
  return {node.get<std::int64_t>("q_num_heads"), node.get<std::int64_t>("kv_num_heads"),
          node.choice<UpdateRule>("update_rule"), unless(0.0F, node, "scale")};
}

RotaryEmbedding parse_rotary_embedding(Node& node, Positions positions) {
  if (positions == Positions::second) node.select_inputs({0, 2, 3, 1});
  return {.heads = unless<std::int64_t>(0, node, "num_heads"),
          .rotary_size = unless<std::int64_t>(0, node, "rotary_embedding_dim"),
          .interleaved = node.find<bool>("interleaved").value_or(false),
          .packed_batches = node.find<bool>("is_packed_batching").value_or(false),
          .scale = node.find<float>("scale").value_or(1)};
}

}  // namespace strata::parser
