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

}  // namespace strata
