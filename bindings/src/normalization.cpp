#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_batch_norm(Binder& op, BatchNorm& layer) {
  op.attribute("epsilon", layer.epsilon);
  op.attribute("momentum", layer.momentum);
  op.attribute("spatial", layer.spatial);
  // Before opset 14, a node was in training if it gave its statistics.
  op.presume(layer.training, op.output_count() > 1);
  op.attribute("training_mode", layer.training);
  if (layer.training) op.named_outputs(op.takes("training_mode") ? 3 : 5);
  op.ignored("is_test");  // As runtimes do, since exporters often left it at 0.
}

void bind_instance_norm(Binder& op, GroupNorm& layer) { op.attribute("epsilon", layer.epsilon); }

void bind_group_normalization(Binder& op, GroupNorm& layer) {
  op.attribute("num_groups", layer.groups);
  op.attribute("epsilon", layer.epsilon);
  op.attribute("stash_type", layer.compute_dtype);
  op.implies(layer.per_group_parameters, op.opset() < 21);
}

void bind_fused_group_norm(Binder& op, GroupNorm& layer) {
  op.attribute("groups", layer.groups);
  op.attribute("epsilon", layer.epsilon);
  op.attribute("activation", layer.silu);
  bind_layout(op, layer.layout);
}

void bind_layer_norm(Binder& op, LayerNorm& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("epsilon", layer.epsilon);
  op.attribute("stash_type", layer.compute_dtype);
  if (layer.rms) op.outputs({0, omitted, 1});
}

void bind_skip_layer_norm(Binder& op, SkipLayerNorm& layer) {
  op.attribute("epsilon", layer.epsilon);
  if (layer.rms) op.inputs({0, 1, 2, omitted, 3});
}

void bind_lrn(Binder& op, LocalResponseNorm& layer) {
  op.attribute("size", layer.size);
  op.attribute("alpha", layer.alpha);
  op.attribute("beta", layer.beta);
  op.attribute("bias", layer.bias);
}

void bind_lp_norm(Binder& op, LpNorm& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("p", layer.p);
}

void bind_mean_variance_norm(Binder& op, MeanVarianceNorm& layer) {
  op.attribute("axes", layer.axes);
  op.attribute("epsilon", layer.epsilon);
  if (op.takes("axes")) return;
  // Before opset 9, it was for images alone.
  const Ints all{0, 1, 2, 3};
  bool across_channels = layer.axes == all;
  op.attribute("across_channels", across_channels, OtherNumbers::are_false);
  layer.axes = across_channels ? all : MeanVarianceNorm{}.axes;
  bool divides = !layer.centers_only;
  op.attribute("normalize_variance", divides, OtherNumbers::are_false);
  layer.centers_only = !divides;
}

void bind_gated_rms_norm(Binder& op, GatedRmsNorm& layer) {
  op.attribute("epsilon", layer.epsilon);
  op.one_of("activation", layer.sigmoid, {{"silu", false}, {"swish", false}, {"sigmoid", true}});
}

void bind_image_scaler(Binder& op, ImageScaler& layer) {
  op.attribute("scale", layer.scale);
  op.attribute("bias", layer.bias);
}

}  // namespace

void bind_embed_layer_norm(Binder& op, EmbedLayerNorm& layer) {
  op.attribute("epsilon", layer.epsilon);
  op.ignored("mask_index_type");
}

std::span<const Row> normalization_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_batch_norm>("BatchNormalization"),
      row<bind_instance_norm>("InstanceNormalization"),
      row<bind_group_normalization>("GroupNormalization"),
      row<bind_fused_group_norm>("GroupNorm", runtime),
      row<bind_fused_group_norm>("SkipGroupNorm", runtime),
      with_any_attributes(row<bind_layer_norm, fixed<&LayerNorm::rms, false>>("LayerNormalization", "",
                                                                              /*standard_since=*/17)),
      row<bind_layer_norm, fixed<&LayerNorm::rms, true>>("RMSNormalization"),
      with_any_attributes(
          row<bind_layer_norm, fixed<&LayerNorm::rms, true>>("SimplifiedLayerNormalization", "", Row::never)),
      row<bind_skip_layer_norm, fixed<&SkipLayerNorm::rms, false>>("SkipLayerNormalization", runtime),
      row<bind_skip_layer_norm, fixed<&SkipLayerNorm::rms, true>>("SkipSimplifiedLayerNormalization",
                                                                  runtime),
      row<bind_embed_layer_norm>("EmbedLayerNormalization", runtime),
      row<bind_lrn>("LRN"),
      row<bind_lp_norm>("LpNormalization"),
      row<bind_mean_variance_norm>("MeanVarianceNormalization", "", /*standard_since=*/9),
      row<bind_gated_rms_norm>("GatedRMSNorm", runtime),
      row<bind_image_scaler>("ImageScaler", "", Row::never),
  });
  return rows;
}

}  // namespace strata::bindings
