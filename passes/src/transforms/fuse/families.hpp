#pragma once

// The patterns of each family, and what the families ask of each other.

#include "transforms/fuse/fusions.hpp"

namespace strata::fusion {

/// A layer that is not in the graph yet, so that it can still take in more steps.
struct Draft {
  Descriptor descriptor;
  Values inputs;

  [[nodiscard]] static Draft of(const Layer& layer) {
    return {layer.descriptor(), {layer.inputs().begin(), layer.inputs().end()}};
  }
  const Value* add(Rewriter& r) const { return r.add(descriptor, inputs); }
};

[[nodiscard]] Patterns norm_fusions(Consumer consumer);
[[nodiscard]] Patterns activation_fusions();
[[nodiscard]] Pattern rotary_fusion();
[[nodiscard]] Pattern attention_fusion(Consumer consumer);
/// For a backend that has an `Attention` and no `Softmax`. It gains even if it lacks the layers that prepare
/// the mask.
[[nodiscard]] Pattern attention_without_softmax();
[[nodiscard]] Patterns product_fusions(const Strings& skipped);
[[nodiscard]] Patterns quantized_fusions(const Strings& skipped);

/// The `Unary` of which the layer is the last part.
[[nodiscard]] std::optional<Draft> decomposed_activation(const Rewriter& r, const Layer& last,
                                                         const Strings& skipped);
/// The convolution or matrix product that makes the value once it has taken in the steps that follow it.
[[nodiscard]] std::optional<Draft> with_epilogue(Rewriter& r, const Value* value, const Strings& skipped);

}  // namespace strata::fusion
