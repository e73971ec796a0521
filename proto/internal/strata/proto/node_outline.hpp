#pragma once

#include <vector>

#include "strata/proto/wire.hpp"

namespace strata::proto {

/// The names in a node, read where they lie. A model repeats a few operators and attributes
/// throughout, so for most nodes this is all that needs decoding.
struct NodeOutline {
  std::string_view name;
  std::string_view op_type;
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  /// Bytes that cover its operator and its attributes: nodes with equal ones differ only in names.
  std::string_view operation;
  /// Whether it is certain that the rest of the node is well formed.
  bool is_plain = true;

  /// Returns false if the bytes are malformed.
  bool read(ByteSpan node);
};

}  // namespace strata::proto
