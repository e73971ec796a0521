#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

/// Inputs: data, shape. An entry of -1 is whatever is left; 0 copies the input's dim, unless `allow_zero`.
struct Reshape {
  bool allow_zero = false;
  STRATA_LAYER(Reshape, allow_zero);
};

/// Makes a matrix of the axes before `axis` and those from it on.
struct Flatten {
  std::int64_t axis = 1;
  STRATA_LAYER(Flatten, axis);
};

/// Removes axes of size 1; all of them, if none are given. Inputs: data, [axes].
struct Squeeze {
  STRATA_LAYER(Squeeze);
};

/// Inserts axes of size 1, which are counted in the output. Inputs: data, axes.
/// It keeps the layout, unless that would no longer say where the channels are.
struct ExpandDims {
  STRATA_LAYER(ExpandDims);
};

/// Adds an `ExpandDims` layer whose axes are plain numbers, and returns its output.
const Value* add_expand_dims(Graph& graph, const Value* data, const Ints& axes, const std::string& output);

/// Axis i of the output is axis `permutation[i]` of the input. An empty one reverses the axes.
struct Transpose {
  Ints permutation{};
  STRATA_LAYER(Transpose, permutation);
};

/// Broadcasts data against a shape. Inputs: data, shape.
struct Expand {
  STRATA_LAYER(Expand);
};

/// Inputs: data, repeats, [the one axis to repeat along].
struct Tile {
  STRATA_LAYER(Tile);
};

/// The input's dims from `start` up to `end`, as int64.
struct ShapeOf {
  std::int64_t start = 0;
  std::optional<std::int64_t> end{};
  STRATA_LAYER(ShapeOf, start, end);
};

/// The input's number of elements, as int64.
struct SizeOf {
  STRATA_LAYER(SizeOf);
};

}  // namespace strata
