#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

// The last `captures` inputs of each of these are the outer values that its subgraphs read.
// Every subgraph of the layer takes them all, as its own last inputs.

/// Inputs: condition, captured values. Subgraphs: then, else.
struct If {
  std::size_t captures = 0;
  STRATA_LAYER(If, captures);
};

/// Inputs: [most iterations], [condition], carried values, captured values.
/// Outputs: the carried values, then the stacked results of each iteration.
/// The body takes the iteration, the condition and the carried values,
/// and gives the condition and the outputs.
struct Loop {
  std::size_t captures = 0;
  STRATA_LAYER(Loop, captures);
};

/// Inputs: states, `scanned` tensors to step through, captured values. Outputs: states, stacked results.
/// An empty list means axis 0, or forward, for each.
struct Scan {
  std::size_t scanned = 1;
  Ints input_axes{};
  Ints output_axes{};
  Ints input_reversed{};
  Ints output_reversed{};
  /// The form of opset 8: the first input is [lengths], and all others have a leading batch axis.
  bool batched = false;
  std::size_t captures = 0;
  STRATA_LAYER(Scan, scanned, input_axes, output_axes, input_reversed, output_reversed, batched, captures);
};

/// Runs the body on each item. Inputs: a sequence, more sequences or tensors, captured values.
struct SequenceMap {
  std::size_t captures = 0;
  STRATA_LAYER(SequenceMap, captures);
};

}  // namespace strata
