#pragma once

#include "strata/graph/dim.hpp"

namespace strata::rewriting {

/// The entries of `items` in the order that `permutation` names them.
template <class T>
[[nodiscard]] std::vector<T> permuted(const std::vector<T>& items, const Ints& permutation) {
  std::vector<T> result;
  result.reserve(permutation.size());
  for (const std::int64_t index : permutation) result.push_back(items.at(static_cast<std::size_t>(index)));
  return result;
}

/// Where the elements of a tensor lie after reshapes and transposes, at symbolic sizes.
///
/// An element's place is a number in a mixed radix, whose digits start as the tensor's axes. A reshape
/// splits digits and groups them anew, and a transpose reorders the groups. If the digits end up in their
/// first order, no element has moved.
class Arrangement {
 public:
  explicit Arrangement(const Dims& dims);

  /// Follows a reshape that succeeded. False if the dims cut across the digits, or Strata cannot tell.
  /// `divides` says that each `size // n` among them is known to leave no remainder.
  [[nodiscard]] bool reshape(const Dims& dims, bool divides = false);
  void transpose(const Ints& permutation) { axes_ = permuted(axes_, permutation); }

  [[nodiscard]] bool is_in_first_order() const;
  /// The size of each digit that is a number.
  [[nodiscard]] Ints constant_digits() const;

  /// One transpose, between two views, that arranges the elements so.
  struct Move {
    Dims view;
    Ints permutation;
  };
  /// Which neighbouring digits an axis of the view may hold: all, or those of one first or last axis.
  enum class Grouping : std::uint8_t { coarsest, within_first_axes, within_last_axes };
  [[nodiscard]] Move as_move(Grouping grouping) const;

 private:
  struct Digit {
    Dim size;
    /// Its first axis, then the side that it took at each split. Compares as the first order does.
    std::vector<std::size_t> origin;
  };

  [[nodiscard]] std::vector<Digit> digits() const;

  std::vector<std::vector<Digit>> axes_;
  /// Of the first dims, those that may be 0.
  std::vector<std::size_t> maybe_empty_;
};

}  // namespace strata::rewriting
