#pragma once

#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// What the log calls the merging of two layers.
inline constexpr std::string_view equal_layers = "equal-layers";

/// Finds the layer that already does what a new one would.
class CommonSubexpressions {
 public:
  [[nodiscard]] static std::uint64_t hash_of(const Descriptor& descriptor,
                                             std::span<const Value* const> inputs);

  [[nodiscard]] const Layer* find(std::uint64_t hash, const Descriptor& descriptor,
                                  std::span<const Value* const> inputs) const;
  /// Leaves out a layer that may give another result each time, and one with subgraphs.
  void add(std::uint64_t hash, const Layer& layer);
  void reserve(std::size_t count) { layers_.reserve(count); }

 private:
  detail::FlatMap<std::uint64_t, const Layer*> layers_;
};

/// Tells which tensors have the same type and bits. A large one is read only if another has its type, and is
/// read whole only if they also start alike.
class EqualTensors {
 public:
  /// The first tensor that it was given and that equals this one.
  [[nodiscard]] Tensor first_like(const Tensor& tensor);

  /// The same for all copies of one tensor, while any of them lives.
  [[nodiscard]] static const void* identity(const Tensor& tensor) { return &tensor.shape(); }

 private:
  struct Group {
    Tensor first;
    /// Whether `first` has also been entered under a hash of more of its data.
    bool is_divided = false;
  };

  Tensor enter(const Tensor& tensor, std::uint64_t hash, std::size_t depth);

  detail::FlatMap<std::uint64_t, Group> groups_;
  /// The tensors that were asked for, but for short duplicates, each with the answer.
  detail::FlatMap<const void*, std::pair<Tensor, Tensor>> answers_;
};

}  // namespace strata::rewriting
