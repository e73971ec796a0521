#pragma once

#include "node_state.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/proto/node_outline.hpp"

namespace strata::parser {

/// What a builder made of a node. It holds for every node that differs from that one only in names.
struct Translation {
  std::string_view op_type;
  const detail::SourceOperator* source;
  /// A layer's descriptor, or the value of a `Constant`.
  std::variant<Descriptor, Tensor> result;
  std::vector<const detail::InputSignature*> signatures{};
  std::vector<AddedInput> added_inputs{};
};

/// The translations of the main graph's nodes so far. Equal nodes then share one descriptor or tensor,
/// which also lets the rule loop see that they are equal.
class Translations {
 public:
  /// All that a builder can see of a node.
  using Key = std::tuple<std::string_view, std::uint32_t, std::uint32_t>;

  /// Nothing for a node that is too large to be worth comparing.
  static std::optional<Key> key_of(const proto::NodeOutline& node) {
    constexpr std::size_t most_bytes = 512;
    constexpr std::size_t most_slots = 31;
    if (node.operation.size() > most_bytes || std::max(node.inputs.size(), node.outputs.size()) > most_slots)
      return std::nullopt;
    return Key{node.operation, present(node.inputs), present(node.outputs)};
  }

  [[nodiscard]] const Translation* find(const Key& key) const { return known_.find(key); }
  void add(const Key& key, Translation&& translation) { known_.insert(key, std::move(translation)); }

 private:
  /// A 1, then a bit for each slot that is not omitted.
  static std::uint32_t present(const std::vector<std::string_view>& slots) {
    std::uint32_t bits = 1;
    for (const std::string_view name : slots) bits = bits << 1U | (name.empty() ? 0U : 1U);
    return bits;
  }

  detail::FlatMap<Key, Translation> known_;
};

}  // namespace strata::parser
