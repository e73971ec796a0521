#pragma once

// The facts about a node by which a description tells one form of an operator from another.

#include "description.hpp"

namespace strata::description {

/// A slot of a node that is given, with its name in the operator's signature.
struct NamedSlot {
  std::string_view name;
  /// Null for an optional one that is left out.
  const Value* value;
  bool is_result;
};

[[nodiscard]] std::vector<NamedSlot> slots_of(const Node& node);
/// Whether an engine knows the value when it loads the model.
[[nodiscard]] bool is_known_beforehand(const Value& value, bool has_fixed_sizes);
[[nodiscard]] Fields facts_of(const Node& node);
/// Those of a layer that is no node, with its slots named as its kind names them. It has at least the facts
/// that `wanted` names.
[[nodiscard]] Fields facts_of(const Layer& layer, const Limits& wanted);

/// The facts of any node, and the endings of those of a slot or a list, each with an example of its values.
[[nodiscard]] const Fields& general_facts();
[[nodiscard]] const Fields& slot_facts();
[[nodiscard]] const Fields& list_facts();
/// What only a layer has, in general and for each slot.
[[nodiscard]] const Fields& layer_facts();
[[nodiscard]] const Fields& layer_slot_facts();

}  // namespace strata::description
