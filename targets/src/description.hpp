#pragma once

// What a JSON description says. docs/targets.md has the format.

#include "limit.hpp"
#include "strata/bindings/operator_choice.hpp"
#include "strata/targets/engine.hpp"

namespace strata::description {

using Limits = std::map<std::string, Limit, std::less<>>;

/// One way in which a backend runs a kind of layer.
struct LayerLimits {
  Limit dtypes;
  Limit ranks;
  Limits fields;
  /// The steps that `fuse` may make a part of the layer.
  Strings fused{};
  /// Each fact of the layer that has one of these names must be within its limit.
  Limits needs{};
};

using LimitsByKind = std::map<std::string, std::vector<LayerLimits>, std::less<>>;

/// A node has this form if, for each limit, one of its facts of that name is within it.
using NodeForm = Limits;

/// One way in which an engine runs an operator.
struct Kernel {
  /// On the opset that brought the operator's form.
  Limit versions;
  /// By the names of its operands and results.
  Limits dtypes;
  /// The operands that must be known beforehand.
  Strings constant;
  std::vector<NodeForm> avoided;
};

/// By the operator's name, after its domain and a dot unless that is ONNX's own.
using KernelsByOperator = std::map<std::string, std::vector<Kernel>, std::less<>>;

struct Description {
  std::string name = "the backend";
  FileLimits files;
  /// It works out beforehand, whatever the operator, all that follows from constants and fixed sizes.
  bool folds_constants = false;
  // A layer must pass each of these two that is there.
  std::optional<LimitsByKind> layers;
  std::optional<KernelsByOperator> operators;
  /// For every operator.
  std::vector<NodeForm> avoided;
};

/// A layer as the node that it is saved as.
struct Node {
  const Layer& layer;
  const bindings::OperatorChoice& choice;
  /// Whether the model's inputs have fixed sizes, so that what follows from sizes is a constant.
  bool has_fixed_sizes;
};

[[nodiscard]] std::string operator_name(std::string_view domain, std::string_view name);
[[nodiscard]] Support check_layer(const LimitsByKind& kinds, const Layer& layer);
[[nodiscard]] Support check_node(const Description& description, const Node& node);

}  // namespace strata::description
