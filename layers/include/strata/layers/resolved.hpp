#pragma once

// A layer's parameters with every default and shorthand worked out. The graph must be inferred.

#include <optional>

#include "strata/graph/graph.hpp"
#include "strata/layers/window.hpp"

namespace strata {

/// The window of a pooling or a convolution, quantized or not, or of a kind of yours that states one.
/// Nothing for other kinds, or if a rank is unknown.
[[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer);
/// Its pads alone. For a `Pad`, what it adds to the start of each axis of its data, and then to the ends.
[[nodiscard]] std::optional<Dims> explicit_pads(const Layer& layer);
/// `valid` or `same_upper` if that would give the same windows as the layer's own pads do; else `notset`.
[[nodiscard]] AutoPad equivalent_auto_pad(const Layer& layer);

/// The places `first`, `first + step`, ... of one axis, `count` in all.
struct AxisSlice {
  Dim first;
  std::int64_t step;
  Dim count;
};

/// What a `Slice` takes of each axis of its data, with no bound that is negative or past the end. Nothing for
/// other kinds, or if a start or a step is not known.
[[nodiscard]] std::optional<std::vector<AxisSlice>> explicit_slice(const Layer& layer);

/// The factor by which a `Resize` maps the coordinates of each axis: its scale or, if it is given sizes,
/// their ratio. Nothing for other kinds, if one is not known, or if it keeps the aspect or crops.
[[nodiscard]] std::optional<Floats> explicit_scales(const Layer& layer);

/// The axes that a layer works along, counted from the front, whether they are a field, an input or a
/// default. For a `Transpose`, its permutation. Nothing if it has no axes, or they or the rank are unknown.
[[nodiscard]] std::optional<Ints> normalized_axes(const Layer& layer);

/// The value whose axes those are: the output of a layer that adds axes, else the first input.
[[nodiscard]] const Value* value_of_axes(const Layer& layer);

/// The elements of an integer value, such as a shape or pads, if each is a number or a formula.
[[nodiscard]] std::optional<Dims> known_integers(const Value* value);

}  // namespace strata
