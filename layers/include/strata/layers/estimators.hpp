#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

// The models of `ai.onnx.ml`; fields are named after its attributes. Each takes rows of features.
// With `labels` it is a classifier, whose outputs are labels and scores; otherwise it gives only scores.

STRATA_ENUM(PostTransform, none, softmax, logistic, softmax_zero, probit);

/// `post_transform(row @ coefficients' + intercepts)`.
struct LinearModel {
  Floats coefficients{};
  Floats intercepts{};
  std::int64_t targets = 1;
  std::optional<Tensor> labels{};
  bool multinomial = false;
  PostTransform post_transform{};
  STRATA_LAYER(LinearModel, coefficients, intercepts, targets, labels, multinomial, post_transform);
  [[nodiscard]] LayerTraits traits() const {
    return {.outputs = "labels or scores, [scores]", .fields_are_weights = true};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

STRATA_ENUM(SvmKernel, linear, poly, rbf, sigmoid);

/// `post_transform(coefficients @ kernel(support_vectors, row) + rho)`.
struct SupportVectorMachine {
  SvmKernel kernel{};
  Floats kernel_params{};
  Floats support_vectors{};
  /// A regressor has one entry.
  Ints vectors_per_class{};
  Floats coefficients{};
  Floats rho{};
  Floats prob_a{};
  Floats prob_b{};
  std::optional<Tensor> labels{};
  bool one_class = false;
  PostTransform post_transform{};
  STRATA_LAYER(SupportVectorMachine, kernel, kernel_params, support_vectors, vectors_per_class, coefficients,
               rho, prob_a, prob_b, labels, one_class, post_transform);
  [[nodiscard]] LayerTraits traits() const {
    return {.outputs = "labels or scores, [scores]", .fields_are_weights = true};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

STRATA_ENUM(TreeAggregate, average, sum, min, max);

/// `post_transform(aggregate(the leaf that a row reaches in each tree) + base_values)`. Nodes and leaf
/// weights are tables, keyed by tree and node id.
struct TreeTables {
  Ints tree_ids{};
  Ints node_ids{};
  Ints feature_ids{};
  Strings modes{};
  std::optional<Tensor> thresholds{};
  Ints true_ids{};
  Ints false_ids{};
  Ints missing_is_true{};
  Ints leaf_tree_ids{};
  Ints leaf_node_ids{};
  Ints leaf_targets{};
  std::optional<Tensor> leaf_weights{};
  std::optional<Tensor> base_values{};
  std::optional<std::int64_t> targets{};
  std::optional<Tensor> labels{};
  TreeAggregate aggregate = TreeAggregate::sum;
  PostTransform post_transform{};
  STRATA_LAYER(TreeTables, tree_ids, node_ids, feature_ids, modes, thresholds, true_ids, false_ids,
               missing_is_true, leaf_tree_ids, leaf_node_ids, leaf_targets, leaf_weights, base_values,
               targets, labels, aggregate, post_transform);
  [[nodiscard]] LayerTraits traits() const {
    return {.outputs = "labels or scores, [scores]", .fields_are_weights = true};
  }
};

/// `post_transform(aggregate(the leaf that a row reaches in each tree))`. Nodes and leaves are arrays that
/// refer to each other by position.
struct TreeEnsemble {
  Ints roots{};
  Ints feature_ids{};
  std::optional<Tensor> modes{};
  std::optional<Tensor> thresholds{};
  std::optional<Tensor> membership_values{};
  Ints true_ids{};
  Ints true_is_leaf{};
  Ints false_ids{};
  Ints false_is_leaf{};
  Ints missing_is_true{};
  Ints leaf_targets{};
  std::optional<Tensor> leaf_weights{};
  std::optional<std::int64_t> targets{};
  TreeAggregate aggregate = TreeAggregate::sum;
  PostTransform post_transform{};
  STRATA_LAYER(TreeEnsemble, roots, feature_ids, modes, thresholds, membership_values, true_ids, true_is_leaf,
               false_ids, false_is_leaf, missing_is_true, leaf_targets, leaf_weights, targets, aggregate,
               post_transform);
  [[nodiscard]] LayerTraits traits() const { return {.fields_are_weights = true}; }
};

}  // namespace strata
