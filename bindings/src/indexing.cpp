#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_gather_nd(Binder& op, GatherNd& layer) { op.attribute("batch_dims", layer.batch_dims); }

void bind_scatter_reduction(Binder& op, ScatterReduction& reduction) {
  op.choice("reduction", reduction);
  op.require(op.opset() >= 18 || (reduction != ScatterReduction::max && reduction != ScatterReduction::min));
  op.require(op.opset() >= 29 || reduction != ScatterReduction::mean);
}

void bind_scatter_elements(Binder& op, ScatterElements& layer) {
  op.attribute("axis", layer.axis);
  bind_scatter_reduction(op, layer.reduction);
}

void bind_scatter_nd(Binder& op, ScatterNd& layer) { bind_scatter_reduction(op, layer.reduction); }

void bind_tensor_scatter(Binder& op, TensorScatter& layer) {
  op.attribute("axis", layer.axis);
  op.choice("mode", layer.mode);
}

void bind_unique(Binder& op, Unique& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("sorted", layer.sorted);
}

void bind_runtime_unique(Binder& op, Unique& layer) {
  op.implies(layer.sorted, false);
  op.outputs({0, omitted, 1, 2});
}

void bind_top_k(Binder& op, TopK& layer) {
  op.input_or_attribute(1, "k", {.is_list = true});
  op.attribute("axis", layer.axis);
  op.attribute("largest", layer.largest);
  op.attribute("sorted", layer.sorted);
}

void bind_non_max_suppression(Binder& op, NonMaxSuppression& layer) {
  op.attribute("center_point_box", layer.center_point_box);
}

}  // namespace

std::span<const Row> indexing_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<along_axis<Gather>>("Gather"),
      row<along_axis<GatherElements>>("GatherElements"),
      row<bind_gather_nd>("GatherND"),
      row<bind_gather_nd>("GatherND", runtime),
      row<bind_scatter_elements>("Scatter"),
      row<bind_scatter_elements>("ScatterElements"),
      row<bind_scatter_nd>("ScatterND"),
      row<bind_tensor_scatter>("TensorScatter"),
      row<along_axis<OneHot>>("OneHot"),

      row<plain<NonZero>>("NonZero"),
      row<along_axis<Compress>>("Compress"),
      row<bind_unique>("Unique"),
      row<bind_runtime_unique>("Unique", runtime),
      row<bind_top_k>("TopK"),
      row<bind_non_max_suppression>("NonMaxSuppression"),
  });
  return rows;
}

}  // namespace strata::bindings
