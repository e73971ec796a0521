#include "rows.hpp"

namespace strata::bindings {
namespace {

/// An enumerator by its place.
template <class Enum>
void bind_numbered(Binder& op, std::string_view name, Enum& field) {
  auto number = static_cast<std::int64_t>(field);
  op.attribute(name, number);
  if (number < 0 || number >= std::ssize(enumerators<Enum>()))
    throw Fault(Code::bad_attribute, "{} is {}, but must be a place in: {}", name, number,
                join(enumerators<Enum>()));
  field = static_cast<Enum>(number);
}

template <class Model>
void classifier(Binder& op, Model& layer) {
  bind_class_labels(op, layer.labels);
}

void bind_linear_model(Binder& op, LinearModel& layer) {
  op.attribute("coefficients", layer.coefficients);
  op.attribute("intercepts", layer.intercepts);
  op.attribute("targets", layer.targets);
  op.attribute("multi_class", layer.multinomial, OtherNumbers::are_true);
  op.choice("post_transform", layer.post_transform);
}

void bind_svm(Binder& op, SupportVectorMachine& layer) {
  op.choice("kernel_type", layer.kernel);
  op.attribute("kernel_params", layer.kernel_params);
  op.attribute("support_vectors", layer.support_vectors);
  op.attribute("vectors_per_class", layer.vectors_per_class);
  op.attribute("coefficients", layer.coefficients);
  op.attribute("rho", layer.rho);
  op.attribute("prob_a", layer.prob_a);
  op.attribute("prob_b", layer.prob_b);
  op.attribute("one_class", layer.one_class, OtherNumbers::are_true);
  op.choice("post_transform", layer.post_transform);
}

void one_list_of_vectors(Binder& op, SupportVectorMachine& layer) {
  layer.vectors_per_class.resize(1);
  op.attribute("n_supports", layer.vectors_per_class.front());
}

void bind_tree_tables(Binder& op, TreeTables& layer) {
  const auto floats = [&](const std::string& name, std::optional<Tensor>& field) {
    op.table(field, {name + "_as_tensor", name});
  };
  op.attribute("nodes_treeids", layer.tree_ids);
  op.attribute("nodes_nodeids", layer.node_ids);
  op.attribute("nodes_featureids", layer.feature_ids);
  op.attribute("nodes_modes", layer.modes);
  floats("nodes_values", layer.thresholds);
  op.attribute("nodes_truenodeids", layer.true_ids);
  op.attribute("nodes_falsenodeids", layer.false_ids);
  op.attribute("nodes_missing_value_tracks_true", layer.missing_is_true);
  const std::string leaf = op.takes("class_ids") ? "class_" : "target_";
  op.attribute(leaf + "treeids", layer.leaf_tree_ids);
  op.attribute(leaf + "nodeids", layer.leaf_node_ids);
  op.attribute(leaf + "ids", layer.leaf_targets);
  floats(leaf + "weights", layer.leaf_weights);
  floats("base_values", layer.base_values);
  op.attribute("n_targets", layer.targets);
  op.choice("aggregate_function", layer.aggregate);
  op.choice("post_transform", layer.post_transform);
  op.ignored("nodes_hitrates");
  op.ignored("nodes_hitrates_as_tensor");
}

void bind_tree_ensemble(Binder& op, TreeEnsemble& layer) {
  op.attribute("tree_roots", layer.roots);
  op.attribute("nodes_featureids", layer.feature_ids);
  op.attribute("nodes_modes", layer.modes);
  op.attribute("nodes_splits", layer.thresholds);
  op.attribute("membership_values", layer.membership_values);
  op.attribute("nodes_truenodeids", layer.true_ids);
  op.attribute("nodes_trueleafs", layer.true_is_leaf);
  op.attribute("nodes_falsenodeids", layer.false_ids);
  op.attribute("nodes_falseleafs", layer.false_is_leaf);
  op.attribute("nodes_missing_value_tracks_true", layer.missing_is_true);
  op.attribute("leaf_targetids", layer.leaf_targets);
  op.attribute("leaf_weights", layer.leaf_weights);
  op.attribute("n_targets", layer.targets);
  bind_numbered(op, "aggregate_function", layer.aggregate);
  bind_numbered(op, "post_transform", layer.post_transform);
  op.ignored("nodes_hitrates");
}

}  // namespace

void bind_class_labels(Binder& op, std::optional<Tensor>& labels) {
  op.table(labels, {"classlabels_strings", "classlabels_int64s", "classlabels_ints"});
  if (!labels && !op.writes()) throw Fault(Code::bad_attribute, "it has no class labels");
}

std::span<const Row> estimator_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_linear_model, classifier<LinearModel>>("LinearClassifier", machine_learning),
      row<bind_linear_model>("LinearRegressor", machine_learning),
      row<bind_svm, classifier<SupportVectorMachine>>("SVMClassifier", machine_learning),
      row<bind_svm, one_list_of_vectors>("SVMRegressor", machine_learning),
      row<bind_tree_tables, classifier<TreeTables>>("TreeEnsembleClassifier", machine_learning),
      row<bind_tree_tables>("TreeEnsembleRegressor", machine_learning),
      row<bind_tree_ensemble>("TreeEnsemble", machine_learning),
  });
  return rows;
}

}  // namespace strata::bindings
