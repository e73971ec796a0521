#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata::fusion {

/// What runs the fused graph: the operators of the target opset, the target backend, or anything, if the
/// rewriter has no target. A backend is held to a layer's definition, and a runtime that reads a file is not.
enum class Consumer : std::uint8_t { opset, backend, any };

/// Norms, activations, rotary embeddings and attention. They run beside the simplifications, which they build
/// on.
[[nodiscard]] Patterns formula_fusions(Consumer consumer = Consumer::any);
/// Only the norms and activations among them.
[[nodiscard]] Patterns function_fusions();
/// Epilogues and quantized layers. They run afterwards, since they would hide a product from the
/// simplifications. One may take in several steps at once, but none of a family that is `skipped`.
[[nodiscard]] Patterns epilogue_fusions(const Strings& skipped = {});

}  // namespace strata::fusion
