#pragma once

#include "strata/graph/inference.hpp"

namespace strata {

/// A query, key or value, whichever way its heads are laid out.
struct Heads {
  Dim batch;
  Dim count;
  Dim length;
  Dim size;

  /// From [batch, count, length, size], or from [batch, length, count * size] with the count given.
  static Heads of(Inference& in, std::size_t slot, std::optional<std::int64_t> count);

  [[nodiscard]] Dims apart() const { return {batch, count, length, size}; }
  [[nodiscard]] Dims packed() const { return {batch, length, count * size}; }
  /// The same, after the earlier steps in the cache at `slot`, if there is one.
  [[nodiscard]] Heads after_cache(Inference& in, std::size_t slot) const;
};

/// Checks that the three fit together, and returns the heads of the result.
Heads attend(Inference& in, const Heads& query, const Heads& key, const Heads& value);

}  // namespace strata
