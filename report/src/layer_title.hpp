#pragma once

#include <string>

#include "strata/graph/graph.hpp"

namespace strata {

/// The fields that a reader needs: not those in the title, at their defaults, or without effect.
[[nodiscard]] Fields telling_fields(const Layer& layer);

/// A kind of layer, and which of its operations.
struct Operation {
  std::string kind;
  /// Empty for a kind that has just one. For an `Opaque` layer, its operator.
  std::string op{};

  [[nodiscard]] static Operation of(const Layer& layer);
  friend auto operator<=>(const Operation&, const Operation&) = default;
};

/// Such as "Convolution", "Unary.relu" or "Opaque acme.Repeat".
[[nodiscard]] std::string to_string(const Operation& operation);

[[nodiscard]] inline std::string layer_title(const Layer& layer) { return to_string(Operation::of(layer)); }

[[nodiscard]] inline std::string graph_title(const Graph& graph) {
  return graph.name().empty() ? "graph" : graph.name();
}

/// "pytorch 2.9, opset 18, 302 layers".
[[nodiscard]] std::string graph_facts(const Graph& graph);

/// `kernel=[3, 3]`; a flag that is set is its name alone, and a long list its length.
[[nodiscard]] std::string field_text(const Field& field);

}  // namespace strata
