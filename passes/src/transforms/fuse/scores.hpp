#pragma once

// What lies between the two products of attention: `softmax(scale * product + mask)`, however it is written.

#include "strata/passes/rewriter.hpp"

namespace strata::fusion {

/// A mask is added to a score that it hides, and a guard is dropped, so either would let a NaN through.
inline constexpr std::string_view no_nan = "the inputs hold no NaN";

/// The layers from the product of query and key to the probabilities that weigh the values.
struct ScorePath {
  const Layer* product = nullptr;
  /// The scores after each layer, from the product's own to those that the softmax reads.
  Values scores;
  const Layer* softmax = nullptr;
  /// The probabilities of a row that is all NaN are set to 0.
  bool zeroes_nan = false;
  /// A value on the path that something else reads too, or null.
  const Value* shared = nullptr;
};

[[nodiscard]] std::optional<ScorePath> score_path(const Rewriter& r, const Value* probabilities);

/// An additive mask, and the dims before the last two of the scores that it broadcasts against.
struct Mask {
  const Value* value = nullptr;
  Dims batch{};
  /// Its -infinity stands for a score that was replaced by the lowest number, so a row of it is uniform.
  bool hides_by_lowest = false;
};

struct Scoring {
  /// The product's query, times any factor that is not one positive number.
  const Value* query;
  double scale = 1;
  Mask mask{};
};

/// Declines if the path computes something else.
[[nodiscard]] Scoring scoring_of(Rewriter& r, const ScorePath& path);

/// The dims before the last two.
[[nodiscard]] Dims batch_of(const Value& matrices);
/// The same mask for the scores under other leading dims.
[[nodiscard]] const Value* mask_for(Rewriter& r, const Mask& mask, const Dims& batch);

}  // namespace strata::fusion
