#pragma once

// How values are cut from, and joined along, the last axis: the features that a rotary embedding turns in
// pairs.

#include "strata/passes/rewriter.hpp"

namespace strata::fusion {

/// `base[..., start : start + step * count : step]`.
struct Features {
  const Value* base;
  std::int64_t start;
  std::int64_t step;
  std::int64_t count;

  friend bool operator==(const Features&, const Features&) = default;
};

/// Nothing unless the last axis has a known size.
[[nodiscard]] std::optional<Features> features_of(const Value* value);
const Value* add_features(Rewriter& r, const Features& features);

/// Two values of one shape, the second after the first or, if `interleaved`, taking turns.
struct Halves {
  const Value* first;
  const Value* second;
  bool interleaved;
};

/// What the value is joined of.
[[nodiscard]] std::optional<Halves> halves_of(const Value* value);
/// The run of features that these would be if they were joined.
[[nodiscard]] std::optional<Features> whole_of(const Halves& halves);
/// Whether the value surely consists of the same half twice.
[[nodiscard]] bool has_equal_halves(const Value* value, bool interleaved);

}  // namespace strata::fusion
