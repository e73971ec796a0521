#pragma once

#include "attributes.hpp"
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
  std::vector<AddedInput> added_inputs{};
  /// Whether the builder did more to the slots than add inputs.
  bool rearranged = false;

  /// The node as builders see it.
  Node view() { return Node{*this}; }
  void add_input(const AddedInput& added);

  [[nodiscard]] const onnx::AttributeProto* attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : found->value;
  }
};

}  // namespace strata::parser
