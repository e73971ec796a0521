#pragma once

// One of two graphs that are compared, without what does not count: names, order, `Identity` layers, and the
// ways in which opsets spell one thing.

#include <array>

#include "layer_diff/digests.hpp"

namespace strata::report {

/// How much of a layer a hash covers: all, all but its weights' elements, or its operation alone.
enum Likeness : std::uint8_t { exact, same_form, same_operation };

/// An edge, as one of its ends sees it: the node at the other end, and the slot in which it is read.
struct Link {
  std::size_t node;
  std::size_t slot;
};

struct Node {
  /// The slot of each outer value that subgraphs read, since their order means nothing.
  static constexpr std::size_t any_slot = ~std::size_t{0};

  const Layer* layer;
  /// With axes counted from the front, and defaults spelled one way.
  Fields fields{};
  /// An empty constant counts as omitted, and omitted ones at the end are left out.
  Values inputs{};
  /// The input that `fields` has as "axes", if one is.
  std::optional<std::size_t> axes_slot{};

  std::vector<Link> sources{};
  std::vector<Link> readers{};

  /// Hashes by `Likeness`: of the layer, of it and all that it is computed from, and of it and all its uses.
  std::array<std::uint64_t, 3> own{};
  std::array<std::uint64_t, 2> upstream{};
  std::array<std::uint64_t, 2> downstream{};
};

/// Whether the constant in this slot is learned, as weights and their scales are.
[[nodiscard]] bool is_weight(const Layer& layer, std::size_t slot, const Value& constant);
[[nodiscard]] bool is_weight(const Layer& layer, const Field& field);

/// What a graph's inputs and outputs stand for. A key is the same in both graphs for those that correspond.
struct Ends {
  struct Input {
    std::uint64_t key = 0;
    /// For a captured input: the constant that it is, if it is one.
    const Value* constant = nullptr;
  };

  /// One for each of the graph's.
  std::vector<Input> inputs;
  std::vector<std::uint64_t> outputs;
};

class Side {
 public:
  Side(const Graph& graph, const Ends& ends, Digests& digests, bool ignores_weights);

  /// Each comes after its sources.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// The value behind any `Identity` layers, or the constant that a captured input is.
  [[nodiscard]] const Value* source_of(const Value* value) const {
    return value ? sources_[value->index()] : nullptr;
  }
  // These take such a source that is not a constant.
  [[nodiscard]] std::size_t node_of(const Value& source) const {
    return nodes_at_[source.producer()->index()];
  }
  [[nodiscard]] std::uint64_t input_key(const Value& source) const { return input_keys_[source.index()]; }

  /// The readers of the inputs and the sources of the outputs, each with a slot made from its end's key.
  [[nodiscard]] const std::vector<Link>& end_links() const { return end_links_; }

 private:
  void add_node(const Layer& layer);
  void hash_own(Node& node);
  void hash_downstream(const Graph& graph, const Ends& ends);

  Digests& digests_;
  bool ignores_weights_;
  std::vector<Node> nodes_;
  Values sources_;
  std::vector<std::uint64_t> input_keys_;
  std::vector<std::size_t> nodes_at_;
  std::vector<Link> end_links_;
};

/// How many of the layer's last inputs, and of its subgraphs', are outer values.
[[nodiscard]] std::size_t capture_count(const Layer& layer);

/// Which of its layer's outputs a value is.
[[nodiscard]] std::size_t output_slot(const Value& value);

}  // namespace strata::report
