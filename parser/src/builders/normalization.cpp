#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {

BatchNorm parse_batch_norm(Node& node) {
  // Before opset 14, a node was in training if it gave its statistics. Runtimes ignore the `is_test` of the
  // oldest forms, which exporters often left at 0.
  return {.epsilon = node.get<float>("epsilon"),
          .momentum = node.get<float>("momentum"),
          .training = node.find<bool>("training_mode").value_or(node.output_count() > 1),
          .spatial = node.find<bool>("spatial").value_or(true)};
}

GroupNorm parse_instance_norm(Node& node) { return {.epsilon = node.get<float>("epsilon")}; }

GroupNorm parse_group_normalization(Node& node) {
  return {.groups = node.get<std::int64_t>("num_groups"),
          .epsilon = node.get<float>("epsilon"),
          .per_group_parameters = node.opset() < 21,
          .compute_dtype = node.find<DataType>("stash_type").value_or(DataType::float32)};
}

GroupNorm parse_fused_group_norm(Node& node) {
  return {.groups = node.get<std::int64_t>("groups"),
          .epsilon = node.get<float>("epsilon"),
          .silu = node.get<bool>("activation"),
          .layout = layout_of(node)};
}

LayerNorm parse_layer_norm(Node& node, Centering centering) {
  const bool rms = centering == Centering::none;
  if (rms) node.select_outputs({0, Node::omitted, 1});
  return {node.get<std::int64_t>("axis"), node.get<float>("epsilon"), rms,
          node.find<DataType>("stash_type").value_or(DataType::float32)};
}

SkipLayerNorm parse_skip_layer_norm(Node& node, Centering centering) {
  const bool rms = centering == Centering::none;
  if (rms) node.select_inputs({0, 1, 2, Node::omitted, 3});
  return {node.get<float>("epsilon"), rms};
}

EmbedLayerNorm parse_embed_layer_norm(Node& node) { return {node.get<float>("epsilon")}; }

LocalResponseNorm parse_lrn(Node& node) {
  return {node.get<std::int64_t>("size"), node.get<float>("alpha"), node.get<float>("beta"),
          node.get<float>("bias")};
}

LpNorm parse_lp_norm(Node& node) { return {node.get<std::int64_t>("axis"), node.get<std::int64_t>("p")}; }
MeanVarianceNorm parse_mean_variance_norm(Node& node) { return {node.get<Ints>("axes")}; }

}  // namespace strata::parser
