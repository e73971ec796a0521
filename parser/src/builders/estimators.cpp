#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {
namespace {

template <class Enum>
Enum numbered(const Node& node, std::string_view name) {
  const auto number = node.get<std::int64_t>(name);
  const auto found =
      detail::enumerator<Enum>([&](Enum each) { return static_cast<std::int64_t>(each) == number; });
  if (!found)
    throw Fault(Code::bad_attribute, "{} is {}, but must be a place in: {}", name, number,
                join(enumerators<Enum>()));
  return *found;
}

}  // namespace

LinearModel parse_linear_model(Node& node, Task task) {
  const bool is_classifier = task == Task::classify;
  return {.coefficients = node.get<Floats>("coefficients"),
          .intercepts = node.get<Floats>("intercepts"),
          .targets = node.find<std::int64_t>("targets").value_or(1),
          .labels = is_classifier ? class_labels(node) : std::optional<Tensor>{},
          .multinomial = node.find<bool>("multi_class").value_or(false),
          .post_transform = node.choice<PostTransform>("post_transform")};
}

SupportVectorMachine parse_svm(Node& node, Task task) {
  const bool is_classifier = task == Task::classify;
  return {.kernel = node.choice<SvmKernel>("kernel_type"),
          .kernel_params = node.get<Floats>("kernel_params"),
          .support_vectors = node.get<Floats>("support_vectors"),
          .vectors_per_class = is_classifier ? node.get<Ints>("vectors_per_class")
                                             : Ints{node.get<std::int64_t>("n_supports")},
          .coefficients = node.get<Floats>("coefficients"),
          .rho = node.get<Floats>("rho"),
          .prob_a = node.get<Floats>("prob_a"),
          .prob_b = node.get<Floats>("prob_b"),
          .labels = is_classifier ? class_labels(node) : std::optional<Tensor>{},
          .one_class = node.find<bool>("one_class").value_or(false),
          .post_transform = node.choice<PostTransform>("post_transform")};
}

TreeTables parse_tree_tables(Node& node, Task task) {
  const bool is_classifier = task == Task::classify;
  const std::string leaf = is_classifier ? "class_" : "target_";
  const auto floats = [&](const std::string& name) {
    return tensor_among(node, {name + "_as_tensor", name});
  };
  return {.tree_ids = node.get<Ints>("nodes_treeids"),
          .node_ids = node.get<Ints>("nodes_nodeids"),
          .feature_ids = node.get<Ints>("nodes_featureids"),
          .modes = node.get<Strings>("nodes_modes"),
          .thresholds = floats("nodes_values"),
          .true_ids = node.get<Ints>("nodes_truenodeids"),
          .false_ids = node.get<Ints>("nodes_falsenodeids"),
          .missing_is_true = node.get<Ints>("nodes_missing_value_tracks_true"),
          .leaf_tree_ids = node.get<Ints>(leaf + "treeids"),
          .leaf_node_ids = node.get<Ints>(leaf + "nodeids"),
          .leaf_targets = node.get<Ints>(leaf + "ids"),
          .leaf_weights = floats(leaf + "weights"),
          .base_values = floats("base_values"),
          .targets = node.find<std::int64_t>("n_targets"),
          .labels = is_classifier ? class_labels(node) : std::optional<Tensor>{},
          .aggregate = node.choice("aggregate_function", TreeAggregate::sum),
          .post_transform = node.choice<PostTransform>("post_transform")};
}

TreeEnsemble parse_tree_ensemble(Node& node) {
  return {.roots = node.get<Ints>("tree_roots"),
          .feature_ids = node.get<Ints>("nodes_featureids"),
          .modes = node.find<Tensor>("nodes_modes"),
          .thresholds = node.find<Tensor>("nodes_splits"),
          .membership_values = node.find<Tensor>("membership_values"),
          .true_ids = node.get<Ints>("nodes_truenodeids"),
          .true_is_leaf = node.get<Ints>("nodes_trueleafs"),
          .false_ids = node.get<Ints>("nodes_falsenodeids"),
          .false_is_leaf = node.get<Ints>("nodes_falseleafs"),
          .missing_is_true = node.get<Ints>("nodes_missing_value_tracks_true"),
          .leaf_targets = node.get<Ints>("leaf_targetids"),
          .leaf_weights = node.find<Tensor>("leaf_weights"),
          .targets = node.find<std::int64_t>("n_targets"),
          .aggregate = numbered<TreeAggregate>(node, "aggregate_function"),
          .post_transform = numbered<PostTransform>(node, "post_transform")};
}

}  // namespace strata::parser
