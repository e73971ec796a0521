#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

struct DotOptions {
  /// Layers that are drawn in one frame, such as a partition. Frames of one title have one colour.
  struct Frame {
    std::string title;
    std::vector<const Layer*> layers;
  };

  /// The layers to draw. If not set: all but those that compute constants and shapes.
  std::optional<std::vector<const Layer*>> layers{};
  std::vector<Frame> frames{};
  /// Layers that get a double border.
  std::vector<const Layer*> highlighted{};
  /// Draw a repeated block once, and as many groups as single boxes as it takes to keep the picture small.
  /// It has no effect if `layers` is set.
  bool outline = false;
};

/// A picture in Graphviz's language. The options' layers must be those of `graph`.
void write_dot(std::ostream& out, const Graph& graph, const DotOptions& options = {});

}  // namespace strata
