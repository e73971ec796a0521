#pragma once

// Rows of scores in which the mask hides every key, as it does for the padding before a sequence.
//
// If such a row is all -infinity it has no softmax: decomposed, it gives NaN, or 0 behind a guard.
// `Attention` is defined to give 0, and ONNX Runtime 1.26 gives NaN. If it is very low but finite, it has a
// softmax, but ONNX Runtime 1.32 gives 0 for the lowest number, and on CUDA from -1e30 down. So each such row
// is changed into one on which all agree, and which gives what the original gave.

#include "transforms/fuse/fusions.hpp"

namespace strata::fusion {

/// What the original gives for a row whose mask is all -infinity. `uniform` weighs all keys alike.
enum class RowResult : std::uint8_t { nan, zeros, uniform };

/// The last two have an element for each row of the mask, and are null where they are not needed.
struct MaskedRows {
  const Value* mask = nullptr;
  const Value* query_factor = nullptr;
  /// Where this is false, the result is to be set to 0.
  const Value* kept = nullptr;
};

[[nodiscard]] MaskedRows masked_rows(Rewriter& r, const Value* mask, RowResult blocked, Consumer consumer);

}  // namespace strata::fusion
