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

/// The size of each of the `count` heads that lie side by side on the last axis of an input.
Dim head_size_in(Inference& in, std::size_t slot, const Dim& count);

/// For a query that holds the key and the value too, unless the key is given: checks the heads and the other
/// two inputs, and returns the size of a head.
Dim grouped_head_size(Inference& in, std::int64_t heads, std::int64_t kv_heads);

/// The features of the query, key and value that the weights at input 1 and the bias at 2 make of input 0.
Dims projected_sizes(Inference& in, std::int64_t heads, const Ints& hidden_sizes);

/// Checks that the three fit together, and returns the heads of the result.
Heads attend(Inference& in, const Heads& query, const Heads& key, const Heads& value);

}  // namespace strata
