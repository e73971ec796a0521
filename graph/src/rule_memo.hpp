#pragma once

#include <array>
#include <vector>

#include "strata/graph/inference.hpp"

namespace strata::detail {

/// Remembers what rules gave. A model repeats its blocks, and a rule depends only on its descriptor
/// and inputs, so most layers need no rule at all.
///
/// Everything is compared by address, which is quick and never mistakes one thing for another. It
/// works since a result that is remembered is shared, and so is again one address for the next layer.
class RuleMemo {
 public:
  /// A descriptor, then the shape, contents and remaining traits of each input.
  struct Key {
    static constexpr std::size_t most_inputs = 6;

    std::array<std::uintptr_t, 1 + 3 * most_inputs> words{};
    std::size_t size = 0;
    std::size_t hash = 0;

    void add(std::uintptr_t word) {
      words[size++] = word;
      hash = mix(hash, word);
    }
    void add(const void* address) { add(reinterpret_cast<std::uintptr_t>(address)); }
  };

  explicit RuleMemo(std::size_t layers);

  [[nodiscard]] const Facts* find(const Key& key) const;
  /// Returns the facts as they are kept: with an earlier shape, if that has the very same dims.
  const Facts& add(const Key& key, const Type& type, const Contents& contents);

 private:
  struct Entry {
    Key key;
    Facts facts;
  };

  static constexpr std::size_t mix(std::size_t hash, std::uintptr_t word) {
    return (hash ^ word) * 0x9E3779B97F4A7C15U;
  }
  [[nodiscard]] std::size_t slot_of(std::size_t hash) const { return hash >> shift_; }

  unsigned shift_;
  std::vector<Entry> entries_;
  // Each table has one entry, or null, for a hash; a newer one replaces it.
  std::vector<Entry*> by_key_;
  std::vector<const Entry*> by_shape_;
};

}  // namespace strata::detail
