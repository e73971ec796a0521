#pragma once

#include "strata/passes/rewriter.hpp"
#include "strata/targets/target.hpp"

namespace strata {

/// "decompose": replaces each layer that the target does not support by simpler ones, and those in turn. A
/// layer that has no decomposition stays, also if it is only a part of another's. `own` patterns go before
/// the built-in ones. The target must outlive the pattern, and be that of the rewrite.
[[nodiscard]] Pattern decompositions(const Target& target, std::vector<Pattern> own = {});

// Workarounds for what other tools get wrong about valid models.

/// Replace each layer that a tool misreads by one on which all agree. They must follow any pass that
/// rewrites, since a size that onnx's inference would contradict may have become a number.
[[nodiscard]] std::vector<Pattern> repairs();
/// Whether any of them applies, in subgraphs too.
[[nodiscard]] bool needs_repair(const Graph& graph);

/// What is left of a type once all that onnx's inference would contradict is taken out.
using Weakening = Type (*)(const Type&);
/// For the layer's outputs; null if onnx agrees.
[[nodiscard]] Weakening dispute_of(const Layer& layer);
/// Whether onnx's inference goes wrong unless the file has the types of the layer's inputs.
[[nodiscard]] bool needs_typed_inputs(const Layer& layer);

}  // namespace strata
