#pragma once

// The tree that every view of a large graph shares: scopes, repeated blocks, and parts of what is left.

#include <string>
#include <unordered_set>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata::report {

/// A `repeat` holds copies of one block: the same operations, wired alike. A copy is a layer, a scope, or a
/// `block` of several. A `part` is a stretch of a group that would otherwise be too long to look at.
STRATA_ENUM(BoxKind, layer, graph, scope, repeat, block, part);

struct Box {
  BoxKind kind = BoxKind::layer;
  /// Such as "encoder/layer.0/attention" or "block1.0/part2".
  std::string name{};
  /// The name, less what the boxes around it say.
  std::string label{};
  /// Those of a layer are its subgraphs. A long repeat holds shorter ones.
  std::vector<Box> children{};

  const Layer* layer = nullptr;
  /// The layers that compute this layer's constants and shapes. They have no box of their own.
  std::vector<const Layer*> asides{};
  const Graph* graph = nullptr;

  std::size_t copies = 1;
  /// Whether the copies agree in their fields and types too.
  bool is_uniform = true;

  /// Those with a box, in subgraphs too.
  std::size_t layer_count = 0;
  /// What is known of them, and whether that is all.
  Dim macs = 0;
  bool has_all_macs = true;

  /// Of a repeat; any other box is its own.
  [[nodiscard]] const Box& first_copy() const {
    return kind == BoxKind::repeat ? children.front().first_copy() : *this;
  }
  /// The output of its last layer, or null.
  [[nodiscard]] const Value* result() const;

  /// Visits the box of each layer in it, but not those in their subgraphs.
  void for_each_layer(const auto& visit) const {
    if (layer) return visit(*this);
    for (const Box& child : children) child.for_each_layer(visit);
  }
};

/// It points into the graph, which may be a broken one.
[[nodiscard]] Box structure_of(const Graph& graph);

/// The boxes to open so that about `most` are seen, largest first. An open repeat shows its first copy's
/// children.
[[nodiscard]] std::unordered_set<const Box*> boxes_to_open(const Box& root, std::size_t most);

/// The layers of the first scope or group whose name is `name` or ends in it; none if there is no such group.
[[nodiscard]] std::vector<const Layer*> layers_of_group(const Graph& graph, std::string_view name);

/// The names of the groups among the graph's own layers.
[[nodiscard]] Strings group_names(const Graph& graph);

}  // namespace strata::report
