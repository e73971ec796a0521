#pragma once

#include "transforms/precision/known_bounds.hpp"

namespace strata::precision {

/// The bound of a norm's result before its gain and bias: a value of this radius, or of a dynamic one.
[[nodiscard]] Bound normalized_bound(std::optional<double> radius, std::size_t width);

/// The bound of a float output of a layer that is no product and has no subgraphs. Throws a `Fault` for
/// weights that are not finite.
[[nodiscard]] Bound output_bound(const Layer& layer, std::size_t slot, KnownBounds& known);

/// The bound of an `Attention`'s scores, which are no output of it.
[[nodiscard]] Bound scores_bound(const Layer& layer, KnownBounds& known);

/// If the layer appends to a cache, the slot of the input that the model's caller gives back to it.
[[nodiscard]] std::optional<std::size_t> cache_slot(const Layer& layer, KnownBounds& known);

}  // namespace strata::precision
