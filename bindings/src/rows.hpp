#pragma once

// What the families of bindings share. Differences between opsets end in their files.

#include <array>

#include "strata/bindings/table.hpp"
#include "strata/layers/kinds.hpp"

namespace strata::bindings {

template <class T>
T layer_bound_by(void (*)(Binder&, T&));
template <class T, class Member>
T layer_with(Member T::*);

/// A step of a row: the operator means this value of a field.
template <auto Member, auto Fixed>
void fixed(Binder& op, decltype(layer_with(Member))& layer) {
  op.implies(layer.*Member, Fixed);
}

/// For an operator without attributes.
template <LayerKind T>
void plain(Binder& /*op*/, T& /*layer*/) {}

/// For a layer whose one field is the node's axis.
template <LayerKind T>
void along_axis(Binder& op, T& layer) {
  op.attribute("axis", layer.axis);
}

/// The operator is the layer that `Bind` binds, after `Steps`.
template <auto Bind, auto... Steps>
constexpr Row row(std::string_view name, std::string_view domain = "", std::int64_t standard_since = 0) {
  using T = decltype(layer_bound_by(Bind));
  constexpr auto bind = [](Binder& op, T& layer) {
    (Steps(op, layer), ...);
    Bind(op, layer);
    op.ignored("consumed_inputs");  // A hint about memory, in many of the first forms.
  };
  return {domain,
          name,
          T::kind,
          [](Binder& op) -> Descriptor {
            T layer{};
            decltype(bind){}(op, layer);
            return layer;
          },
          [](Binder& op, const Descriptor& descriptor) {
            T layer = *descriptor.as<T>();
            decltype(bind){}(op, layer);
          },
          standard_since};
}

constexpr Row with_any_attributes(Row row) {
  row.takes_any_attribute = true;
  return row;
}

// Bindings that several families use.
void bind_unary(Binder& op, Unary& layer);
void bind_fused_activation(Binder& op, FusedActivation& fused);
void bind_layout(Binder& op, Layout& layout);
void bind_window(Binder& op, Window& window);
void bind_conv(Binder& op, Convolution& layer);
void bind_pool(Binder& op, Pooling& layer);
void bind_gemm(Binder& op, Gemm& layer);
void bind_recurrent(Binder& op, Recurrent& layer);
void bind_projected_attention(Binder& op, ProjectedAttention& layer);
void bind_embed_layer_norm(Binder& op, EmbedLayerNorm& layer);
void bind_class_labels(Binder& op, std::optional<Tensor>& labels);

// The rows of each family.
std::span<const Row> attention_rows();
std::span<const Row> control_flow_rows();
std::span<const Row> convolution_rows();
std::span<const Row> decoding_rows();
std::span<const Row> detection_rows();
std::span<const Row> elementwise_rows();
std::span<const Row> estimator_rows();
std::span<const Row> feature_rows();
std::span<const Row> generator_rows();
std::span<const Row> indexing_rows();
std::span<const Row> linear_rows();
std::span<const Row> normalization_rows();
std::span<const Row> pooling_rows();
std::span<const Row> quantization_rows();
std::span<const Row> recurrent_rows();
std::span<const Row> reduction_rows();
std::span<const Row> resampling_rows();
std::span<const Row> reshaping_rows();
std::span<const Row> sequence_rows();
std::span<const Row> signal_rows();
std::span<const Row> slicing_rows();
std::span<const Row> string_rows();
std::span<const Row> tiled_rows();
std::span<const Row> training_rows();
std::span<const Row> transformer_rows();
std::span<const Row> unpadded_rows();

}  // namespace strata::bindings
