#pragma once

#include "transforms/fuse/target.hpp"

namespace strata::fusion {

// Each list leaves out the families that the target skips.

/// Norms, activations, attention and rotary embeddings. They run beside the simplifications, which they build
/// on.
[[nodiscard]] std::vector<Pattern> recognitions(const Target& target);
/// Epilogues and quantized layers. They run afterwards, since they would hide a product from the
/// simplifications.
[[nodiscard]] std::vector<Pattern> combinations(const Target& target);

}  // namespace strata::fusion
