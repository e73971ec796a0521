#pragma once

#include <string>

#include "strata/graph/graph.hpp"

namespace strata {

/// Whether the field tells apart the operations of one kind of layer, as `op` does for `Unary`.
[[nodiscard]] bool names_operation(const Field& field);

/// The fields that a reader needs: not those in the title, at their defaults, or without effect.
[[nodiscard]] Fields telling_fields(const Layer& layer);

/// The kind of a layer and its operation, such as "Convolution" or "Unary.relu".
[[nodiscard]] std::string layer_title(const Layer& layer);

}  // namespace strata
