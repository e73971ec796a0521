#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

// The last `captures` inputs of each of these are the outer values that its subgraphs read.
// Every subgraph of the layer takes them all, as its own last inputs.

/// The outputs of the first subgraph if the condition holds, else those of the second.
struct If {
  std::size_t captures = 0;
  STRATA_LAYER(If, captures);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "condition, captures...", .outputs = "results...", .captures = &captures};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// Runs the body while the condition holds, up to `iterations` times; either may be omitted. The body takes
/// the iteration, the condition and the carried values. It gives the condition, the carried values, and
/// results that are stacked.
struct Loop {
  std::size_t captures = 0;
  STRATA_LAYER(Loop, captures);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "[iterations], [condition], carried..., captures...",
            .outputs = "carried..., stacked...",
            .captures = &captures};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// Runs the body on the states and on a slice of each of the `scanned` tensors, and stacks its further
/// results. An empty list means axis 0, or forward, for each.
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
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "states..., scanned..., captures...",
            .outputs = "states..., stacked...",
            .captures = &captures};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// Runs the body on each item of the sequences. An operand that is a tensor goes to every run.
struct SequenceMap {
  std::size_t captures = 0;
  STRATA_LAYER(SequenceMap, captures);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "sequence, operands..., captures...", .outputs = "sequences...", .captures = &captures};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

}  // namespace strata
