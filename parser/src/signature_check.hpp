#pragma once

#include "node_state.hpp"

namespace strata::parser {

[[nodiscard]] bool is_known_attribute(const proto::Signature& form, std::string_view name);
/// Checks a node's arity and attributes against its signature, and ties each input to its formal one.
void check_signature(NodeState& node);

/// Whether the node has the arity of this form, and its attributes.
bool fits(const NodeState& node, const proto::Signature& form);

/// What the node has and its signature lacks, in words, such as "the attribute mode of Pad".
std::optional<std::string> unknown_part(const NodeState& node);

}  // namespace strata::parser
