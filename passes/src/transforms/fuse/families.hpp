#pragma once

// The patterns of each family. fusions.cpp has their table.

#include "transforms/fuse/target.hpp"

namespace strata::fusion {

// activations.cpp
/// The `Unary` that the layers which make the value spell out.
[[nodiscard]] std::optional<Proposal> spelled_activation(const Rewriter& r, const Value* value);
/// "gelu" or "activation".
[[nodiscard]] std::string_view family_of(const Proposal& activation);
Outcome gelu(Rewriter& r, const Layer& root, const Target& target);
Outcome activation(Rewriter& r, const Layer& root, const Target& target);

// norms.cpp
Outcome layer_norm(Rewriter& r, const Layer& root, const Target& target);
Outcome rms_norm(Rewriter& r, const Layer& root, const Target& target);
Outcome group_norm(Rewriter& r, const Layer& root, const Target& target);

// attention.cpp and rotary.cpp
Outcome attention(Rewriter& r, const Layer& root, const Target& target);
Outcome rotary(Rewriter& r, const Layer& root, const Target& target);

// epilogues.cpp
/// The convolution or matrix product that makes the value once it has taken in the steps that follow it.
[[nodiscard]] std::optional<Proposal> with_epilogue(Rewriter& r, const Value* value, const Target& target);
Outcome fused_bias(Rewriter& r, const Layer& root, const Target& target);
Outcome fused_residual(Rewriter& r, const Layer& root, const Target& target);
Outcome fused_activation(Rewriter& r, const Layer& root, const Target& target);

// quantized.cpp
Outcome quantized(Rewriter& r, const Layer& root, const Target& target);

}  // namespace strata::fusion
