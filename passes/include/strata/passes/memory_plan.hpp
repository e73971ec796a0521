#pragma once

// Places for a graph's activations in one block of memory, if its layers run in order. Activations are the
// layers' outputs, except those that are computed from constants alone. Each subgraph needs a plan of its
// own.

#include <unordered_map>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

/// A value must be kept while the layers from `first` to `last` run, both included.
struct Lifetime {
  const Value* value;
  /// Places in `Graph::layers()`. For an output of the graph, `last` is the number of layers.
  std::size_t first;
  std::size_t last;
};

/// Of each activation, in the order in which they are made.
[[nodiscard]] std::vector<Lifetime> lifetimes(const Graph& graph);

struct PlanOptions {
  /// Each offset is a multiple of this many bytes.
  std::int64_t alignment = 64;
  /// The output of a `Reshape`, or of another view, gets the offset of its input.
  bool alias_views = false;
  /// An elementwise layer writes over an input of its output's size that nothing needs afterwards.
  bool in_place = false;
  /// A size for each input dim that is symbolic.
  Sizes sizes{};
};

/// It points into the graph.
struct MemoryPlan {
  std::int64_t arena_bytes = 0;
  std::unordered_map<const Value*, std::int64_t> offsets;
  /// The activations whose size is not known, in the order in which they are made.
  Values unplanned;
};

/// Activations that are alive together do not overlap, unless the options let them. Throws
/// `std::invalid_argument` unless the alignment is positive and each size is for a dim, and
/// `std::overflow_error` for an arena past 2^63 bytes.
[[nodiscard]] MemoryPlan plan_memory(const Graph& graph, const PlanOptions& options = {});

}  // namespace strata
