#pragma once

#include "strata/bindings/binder.hpp"

namespace strata::bindings {

/// The operator that expresses a layer: a node without its names and subgraphs.
struct OperatorChoice {
  struct ValueAttribute {
    std::string name;
    Datum value{};
    /// If not empty, the attribute's field in the node that the layer came from, which is copied.
    std::string original{};
  };
  struct GraphAttribute {
    std::string name;
    /// Set for a list of graphs.
    std::optional<std::size_t> count{};
  };

  std::string domain{};
  std::string op_type{};
  std::int64_t version = 0;
  /// Null for an operator that Strata does not know.
  const proto::Signature* form = nullptr;
  Wiring wiring{};
  std::vector<ValueAttribute> attributes{};
  std::vector<GraphAttribute> graphs{};
  std::string overload{};

  /// The node's slots, given the layer's without its captures. False if the node has no place for one.
  bool arrange_inputs(Values& slots) const;
  bool arrange_outputs(Values& slots) const;
  /// Whether this output of the node cannot be omitted.
  [[nodiscard]] bool needs_output(std::size_t slot) const;
};

/// How many of a layer's last inputs its subgraphs capture.
[[nodiscard]] std::size_t captures_of(const Layer& layer);
/// The inputs before those.
[[nodiscard]] std::span<const Value* const> operands_of(const Layer& layer);

}  // namespace strata::bindings
