#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/graph/input_signature.hpp"
#include "strata/proto/wire.hpp"

namespace strata::parser {

struct Meaning;

/// A constant that a builder made an input of its layer.
struct AddedInput {
  std::size_t slot;
  std::string label;
  Tensor tensor;
};

/// What a builder made of a node. It holds for every node that differs from that one only in names.
struct Translation {
  std::string_view op_type;
  const Meaning* meaning;
  /// A layer's descriptor, or the value of a `Constant`.
  std::variant<Descriptor, Tensor> result;
  std::vector<const detail::InputSignature*> signatures{};
  std::vector<AddedInput> added_inputs{};
  /// For a node outside the main graph, what its origin keeps.
  proto::ByteSpan excerpt{};
};

/// The translations so far. Equal nodes share one descriptor or tensor, which also lets the rule loop see
/// that they are equal. An `Operation` stands for an operator with its attributes.
template <class Operation>
class Translations {
 public:
  /// All that a builder can see of a node.
  using Key = std::tuple<Operation, std::uint32_t, std::uint32_t>;

  /// The slots are names or values. Nothing for a node that has too many of them.
  template <class Slot>
  static std::optional<Key> key_of(Operation operation, const std::vector<Slot>& inputs,
                                   const std::vector<Slot>& outputs) {
    constexpr std::size_t most_slots = 31;
    if (std::max(inputs.size(), outputs.size()) > most_slots) return std::nullopt;
    return Key{operation, present(inputs), present(outputs)};
  }

  [[nodiscard]] const Translation* find(const std::optional<Key>& key) const {
    return key ? known_.find(*key) : nullptr;
  }
  void add(const Key& key, Translation&& translation) { known_.insert(key, std::move(translation)); }

 private:
  /// A 1, then a bit for each slot that is not omitted.
  template <class Slot>
  static std::uint32_t present(const std::vector<Slot>& slots) {
    std::uint32_t bits = 1;
    for (const Slot& slot : slots) bits = bits << 1U | (slot == Slot{} ? 0U : 1U);
    return bits;
  }

  detail::FlatMap<Key, Translation> known_;
};

}  // namespace strata::parser
