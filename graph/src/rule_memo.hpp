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
  void add(const Key& key, Facts facts);
  /// An earlier shape with the very same dims, if there is one.
  [[nodiscard]] const Shape& shared(const Shape& shape);

 private:
  struct Entry {
    Key key;
    Facts facts;
  };

  static constexpr std::size_t mix(std::size_t hash, std::uintptr_t word) {
    return (hash ^ word) * 0x9E3779B97F4A7C15U;
  }
  [[nodiscard]] std::size_t slot_of(std::size_t hash) const { return hash >> shift_; }

  // Both tables have one entry for each hash, and a newer one replaces it.
  unsigned shift_;
  std::vector<std::unique_ptr<Entry>> results_;
  std::vector<Shape> shapes_;
};

}  // namespace strata::detail
