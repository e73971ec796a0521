#pragma once

#include "node_state.hpp"

namespace strata::parser {

/// Throws a `Fault` unless the node has the inputs, outputs and attributes of its operator's form.
/// Notes the dtypes that each input allows, which are checked when they are known.
void check_signature(NodeState& node);

/// An attribute of the node that its operator's form does not have, or null.
const Attribute* find_unknown_attribute(const NodeState& node);

}  // namespace strata::parser
