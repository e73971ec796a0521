#pragma once

#include "node_state.hpp"

namespace strata::parser {

/// The part of a valid node that its layer cannot hold, in words, if there is one. Such a node is `Opaque`.
std::optional<std::string> unread_part(const NodeState& node);

}  // namespace strata::parser
