#pragma once

// A layer's parameters with every default and shorthand worked out. The graph must be inferred.

#include <optional>

#include "strata/graph/graph.hpp"

namespace strata {

/// The window of a pooling or a convolution, quantized or not, or of a kind of yours that states one.
/// Nothing for other kinds, or if a rank is unknown.
[[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer);
/// Its pads alone.
[[nodiscard]] std::optional<Dims> explicit_pads(const Layer& layer);

/// The axes that a layer works along, counted from the front, whether they are a field, an input or a
/// default. For a `Transpose`, its permutation. Nothing if it has no axes, or they or the rank are unknown.
[[nodiscard]] std::optional<Ints> normalized_axes(const Layer& layer);

/// The value whose axes those are: the output of a layer that adds axes, else the first input.
[[nodiscard]] const Value* value_of_axes(const Layer& layer);

/// The elements of an integer value, such as a shape or pads, if each is a number or a formula.
[[nodiscard]] std::optional<Dims> known_integers(const Value* value);

}  // namespace strata
