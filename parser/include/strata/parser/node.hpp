#pragma once

#include <optional>
#include <string_view>

#include "strata/graph/graph.hpp"

namespace strata {

class Node;

namespace parser {

struct NodeState;

/// Makes the graphs in these attributes, where present, the layer's subgraphs. The outer values that
/// they read are added to its inputs, after at least `least_inputs` others; returns their number.
std::size_t add_subgraphs(Node& node, const std::vector<std::string_view>& attributes,
                          std::size_t least_inputs = 0);

}  // namespace parser

/// What an attribute can be read as. A number, string or list can be read as a `Tensor` too.
template <class T>
concept AttributeValue =
    std::same_as<T, bool> || std::same_as<T, std::int64_t> || std::same_as<T, float> ||
    std::same_as<T, std::string> || std::same_as<T, Ints> || std::same_as<T, Floats> ||
    std::same_as<T, Strings> || std::same_as<T, DataType> || std::same_as<T, Tensor> || std::same_as<T, Type>;

/// An ONNX node, as a builder sees it. A builder translates and nothing else: it reads no shapes,
/// and throws a `Fault` for a node that is malformed.
class Node {
 public:
  [[nodiscard]] std::string_view op_type() const;
  /// The version that the model imports of the node's domain.
  [[nodiscard]] std::int64_t opset() const;
  [[nodiscard]] std::size_t input_count() const;
  [[nodiscard]] bool has_input(std::size_t slot) const;
  [[nodiscard]] std::size_t output_count() const;

  [[nodiscard]] bool has_attribute(std::string_view name) const;
  /// The attribute's value, or nothing.
  template <AttributeValue T>
  [[nodiscard]] std::optional<T> find(std::string_view name) const;
  /// The same, for an attribute that must have a value. An absent list is empty.
  template <AttributeValue T>
  [[nodiscard]] T get(std::string_view name) const {
    auto value = find<T>(name);
    if constexpr (std::same_as<T, Ints> || std::same_as<T, Floats> || std::same_as<T, Strings>) {
      if (!value) return {};
    }
    if (!value) throw Fault(Code::bad_attribute, "it needs the attribute {}", name);
    return *std::move(value);
  }
  /// The enumerator that a string attribute names, in any case; `absent` if it has no value.
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view name, Enum absent = {}) const {
    const auto word = find<std::string>(name);
    if (!word) return absent;
    const auto found = detail::enumerator<Enum>([&](Enum each) { return same_word(*word, to_string(each)); });
    if (!found)
      throw Fault(Code::bad_attribute, "{} is '{}', but must be one of {}", name, *word,
                  join(enumerators<Enum>()));
    return *found;
  }

  /// Makes a constant the layer's input in this slot.
  void set_input(std::size_t slot, std::string_view label, Tensor tensor);
  /// If the attribute has a value, makes it the layer's input in this slot.
  void set_input_from(std::size_t slot, std::string_view attribute);
  /// Rearranges the layer's inputs: slot i reads what slot `slots[i]` did, or nothing for `omitted`.
  void select_inputs(const std::vector<std::size_t>& slots);
  /// The same for outputs. One that the node has must not be left out.
  void select_outputs(const std::vector<std::size_t>& slots);
  static constexpr std::size_t omitted = -1;

 private:
  friend struct parser::NodeState;
  friend std::size_t parser::add_subgraphs(Node&, const std::vector<std::string_view>&, std::size_t);

  explicit Node(parser::NodeState& state) : state_(state) {}
  static bool same_word(std::string_view a, std::string_view b);

  parser::NodeState& state_;
};

}  // namespace strata
