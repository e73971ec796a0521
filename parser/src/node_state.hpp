#pragma once

#include "scope.hpp"

namespace strata::parser {

/// The node that is being read, and the layer that is being made of it.
struct NodeState {
  Scope& scope;
  const onnx::NodeProto* proto = nullptr;
  const Meaning* meaning = nullptr;
  std::vector<Attribute> attributes{};
  Values inputs{};
  /// For each input, or null.
  std::vector<const detail::InputSignature*> signatures{};
  Values outputs{};
  std::vector<Graph> subgraphs{};

  [[nodiscard]] const onnx::AttributeProto* attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : found->value;
  }
};

/// An attribute's type, also in files so old that they do not state it.
onnx::AttributeProto::AttributeType type_of(const onnx::AttributeProto& attribute);

}  // namespace strata::parser
