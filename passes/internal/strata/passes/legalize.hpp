#pragma once

#include <set>

#include "strata/passes/rewriter.hpp"
#include "strata/targets/target.hpp"

namespace strata {

/// "decompose": replaces each layer that the target does not support by simpler ones, and those in turn. A
/// layer that has no decomposition stays, also if it is only a part of another's. `own` patterns go before
/// the built-in ones. The target must outlive the pattern, and be that of the rewrite.
[[nodiscard]] Pattern decompositions(const Target& target, std::vector<Pattern> own = {});

/// What a graph assumes once a size may come from another axis than the model measured.
inline constexpr std::string_view equal_names_assumption = "axes that the file gives one name are equal";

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

/// How a file must give an input of a layer, or else onnx's inference goes wrong.
enum class InputNeed : std::uint8_t {
  none,
  /// With its type.
  typed,
  /// With no size that the model did not declare, of it or of what it is computed from.
  no_new_sizes,
  /// With its data inside the model, if it is a constant.
  inside,
};
/// The values that have the need, in subgraphs too. A captured one brings its outer value along.
[[nodiscard]] std::set<const Value*> values_in_need(const Graph& graph, InputNeed need);

}  // namespace strata
