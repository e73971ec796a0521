#pragma once

#include <array>
#include <vector>

#include "strata/graph/inference.hpp"

namespace strata::detail {

/// Remembers what rules gave. A model repeats its blocks, so most layers need no rule at all.
///
/// Descriptors, shapes and contents are immutable and compared by address. An entry owns all that its key
/// points to, so an equal address is an equal thing, whatever is erased from the graph. Equal things at two
/// addresses cost only time. They are rare, since the parser shares equal descriptors and small constants,
/// and since a remembered result is again one address for the next layer.
///
/// Weights all differ, so they count by their type alone. The caller must not add the result of a rule that
/// read one.
class RuleMemo {
 public:
  /// The address of a descriptor, then the traits, shape and contents of each input.
  class Key {
   public:
    /// False if the layer's result cannot be remembered.
    [[nodiscard]] bool describe(const Layer& layer, const void* descriptor);

   private:
    friend class RuleMemo;
    static constexpr std::size_t most_inputs = 6;

    void add(std::uintptr_t word) {
      words_[size_++] = word;
      hash_ = mix(hash_, word);
    }
    void add(const void* address) { add(reinterpret_cast<std::uintptr_t>(address)); }
    [[nodiscard]] auto words() const { return std::span{words_}.first(size_); }

    std::array<std::uintptr_t, 1 + 3 * most_inputs> words_{};
    std::size_t size_ = 0;
    std::size_t hash_ = 0;
  };

  /// For about this many layers.
  explicit RuleMemo(std::size_t layers);

  [[nodiscard]] static bool is_weight(const Value& value) {
    return value.tensor() && is_floating(value.dtype()) && value.shape().rank() > 0;
  }

  [[nodiscard]] const Facts* find(const Key& key) const;
  /// Remembers a layer's result, and returns it as it is kept: with an earlier shape, if that has the very
  /// same dims.
  const Facts& add(const Key& key, const Layer& layer);
  void clear();

 private:
  struct Input {
    Shape shape;
    Contents contents;
    std::optional<Tensor> tensor;
  };

  struct Entry {
    Key key;
    Facts facts;
    Descriptor descriptor;
    std::vector<Input> inputs;
  };

  static constexpr std::size_t mix(std::size_t hash, std::uintptr_t word) {
    return (hash ^ word) * 0x9E3779B97F4A7C15U;
  }
  [[nodiscard]] std::size_t slot_of(std::size_t hash) const { return hash >> shift_; }

  unsigned shift_;
  /// At most one for each slot, and that many are reserved: entries never move.
  std::vector<Entry> entries_;
  // Each table has one entry, or null, for a hash; a newer one replaces it.
  std::vector<Entry*> by_key_;
  std::vector<const Entry*> by_shape_;
};

}  // namespace strata::detail
