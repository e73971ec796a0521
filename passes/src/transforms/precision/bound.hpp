#pragma once

// How large the elements of a value can be, and arithmetic on that.
//
// A norm bounds its result whatever its input, and weights carry that bound on. Where nothing does, as for an
// input of the model, a range is assumed around the typical size. Both kinds go through the same arithmetic,
// so `exp(x)` is known to be large either way; `is_proven` tells them apart.

#include <cmath>
#include <memory>

#include "strata/layers/elementwise.hpp"

namespace strata::precision {

/// Each row on the last axis is `gains * u + v`, where u is at most `radius` long, and `|v| <= offsets`.
/// That is the form of a norm's result, and it makes the bound of the next product far tighter.
struct Channels {
  double radius = 0;
  Floats gains;
  Floats offsets;
};

struct Bound {
  /// Of the finite elements. An infinity that a constant holds, as a mask does, fits every dtype.
  double low = 0;
  double high = 0;
  /// A guess at the root mean square. It tells what would vanish, and how far a value may be scaled down.
  double typical = 0;
  bool is_proven = true;
  /// How many products with weights have loosened the bound since it was last tight.
  int products = 0;
  /// Of the sizes of a row on the last axis, as for probabilities.
  double row_sum = HUGE_VAL;
  /// Up to this size, a difference of 1 between its elements matters, as for indices, or scores under a mask.
  double units = 0;
  /// It holds only elements of the model's inputs.
  bool is_input = false;
  std::shared_ptr<const Channels> channels{};

  [[nodiscard]] static Bound between(double low, double high, double typical);
  [[nodiscard]] static Bound exactly(double number) { return between(number, number, std::abs(number)); }
  /// For a value of which only the typical size is known.
  [[nodiscard]] static Bound assumed(double typical = 1);
  /// For one that may well be too large for float16, such as a count.
  [[nodiscard]] static Bound large(double typical = 1);

  [[nodiscard]] double magnitude() const { return std::max(-low, high); }
  [[nodiscard]] bool is_fixed() const { return low == high; }
  /// The same knowledge of other numbers, which are computed from these.
  [[nodiscard]] Bound mapped(double new_low, double new_high, double new_typical) const;
  /// For whole numbers, each of which must stay apart from the next.
  [[nodiscard]] Bound counted() const;
  /// For the same elements in other places.
  [[nodiscard]] Bound rearranged() const;
  /// Its own if it has this many, or else what the range says of each.
  [[nodiscard]] Channels channels_for(std::size_t count) const;
};

// `width` is the size of the result's last axis, or 0 if its channels are not followed.

[[nodiscard]] Bound either(const Bound& a, const Bound& b);
[[nodiscard]] Bound sum_of(const Bound& a, const Bound& b, std::size_t width = 0);
[[nodiscard]] Bound product_of(const Bound& a, const Bound& b, std::size_t width = 0);
[[nodiscard]] Bound power_of(const Bound& x, double exponent);
[[nodiscard]] Bound bound_of(const Unary& function, const Bound& x);
[[nodiscard]] Bound bound_of(BinaryOp op, const Bound& a, const Bound& b, std::size_t width = 0);

}  // namespace strata::precision
