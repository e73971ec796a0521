#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata {

/// What a graph may consist of: the operators of an opset, or what a backend supports.
struct Vocabulary {
  /// Where a layer can be said in an older and a newer way, this opset's way is chosen.
  std::int64_t opset;
  std::function<bool(const Layer&)> has;
};

/// Replaces each layer that the vocabulary lacks by simpler ones, and those in turn. A layer that has no
/// spelling stays, also if it is only a part of another's. `own` patterns go before the built-in ones.
[[nodiscard]] Pattern spell_out(Vocabulary vocabulary, std::vector<Pattern> own = {});

}  // namespace strata
