#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

/// The same elements in another shape. An entry of -1 is whatever is left; 0 copies the input's dim, unless
/// `allow_zero`.
struct Reshape {
  bool allow_zero = false;
  STRATA_LAYER(Reshape, allow_zero);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, shape", .use = DataUse::view}; }
};

/// Makes a matrix of the axes before `axis` and those from it on.
struct Flatten {
  std::int64_t axis = 1;
  STRATA_LAYER(Flatten, axis);
  [[nodiscard]] LayerTraits traits() const {
    return {.use = DataUse::view, .axis = &axis, .axes_in = AxesIn::gaps};
  }
};

/// Removes axes of size 1; all of them, if none are given.
struct Squeeze {
  STRATA_LAYER(Squeeze);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, [axes]", .use = DataUse::view, .axes_input = 1};
  }
  [[nodiscard]] std::optional<Ints> working_axes(const Layer& layer) const;
};

/// Inserts axes of size 1, which are counted in the output. It keeps the layout, unless that would no longer
/// say where the channels are.
struct ExpandDims {
  STRATA_LAYER(ExpandDims);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "data, axes", .use = DataUse::view, .axes_input = 1, .axes_in = AxesIn::output};
  }
};

/// Adds an `ExpandDims` layer whose axes are plain numbers, and returns its output.
const Value* add_expand_dims(Graph& graph, const Value* data, const Ints& axes, const std::string& output);

/// Axis i of the output is axis `permutation[i]` of the input. An empty one reverses the axes.
struct Transpose {
  Ints permutation{};
  STRATA_LAYER(Transpose, permutation);
  [[nodiscard]] LayerTraits traits() const { return {.axes = &permutation}; }
  [[nodiscard]] std::optional<Ints> working_axes(const Layer& layer) const;
};

/// Broadcasts the data against a shape.
struct Expand {
  STRATA_LAYER(Expand);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, shape"}; }
};

/// Repeats the data along each axis or, if an axis is given, along that one.
struct Tile {
  STRATA_LAYER(Tile);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, repeats, [axis]"}; }
};

/// The input's dims from `start` up to `end`, as int64.
struct ShapeOf {
  std::int64_t start = 0;
  std::optional<std::int64_t> end{};
  STRATA_LAYER(ShapeOf, start, end);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::shape_only}; }
};

/// The input's number of elements, as int64.
struct SizeOf {
  STRATA_LAYER(SizeOf);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::shape_only}; }
};

}  // namespace strata
