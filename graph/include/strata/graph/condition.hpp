#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "strata/graph/dim.hpp"

namespace strata {

/// A statement about sizes: decided, or true where any of a few comparisons is.
class Condition {
 public:
  enum class Sign : std::uint8_t { zero, not_zero, not_negative };

  /// Says that `dim` has this sign.
  struct Comparison {
    Dim dim;
    Sign sign;
    friend bool operator==(const Comparison&, const Comparison&) = default;
  };

  Condition(bool holds) : holds_(holds) {}
  /// Decides the comparison if the bounds of its symbols allow.
  Condition(const Dim& dim, Sign sign);
  /// One that Strata can neither decide nor state.
  [[nodiscard]] static Condition unknown() { return {Dim{}, Sign::zero}; }

  [[nodiscard]] bool is_true() const { return holds_; }
  [[nodiscard]] bool is_false() const { return !holds_ && alternatives_.empty(); }
  /// False if it speaks of an unknown dim.
  [[nodiscard]] bool is_known() const;
  /// The comparisons of an undecided condition.
  [[nodiscard]] std::span<const Comparison> alternatives() const { return alternatives_; }
  [[nodiscard]] std::vector<const Symbol*> symbols() const;

  [[nodiscard]] Condition substitute(
      const std::function<std::optional<Dim>(const Symbol&)>& replacement) const;
  /// Whether it holds at these sizes, if they are enough to tell.
  [[nodiscard]] std::optional<bool> evaluate(const Sizes& sizes) const;

  friend Condition operator||(Condition a, const Condition& b);
  friend bool operator==(const Condition&, const Condition&) = default;

 private:
  bool holds_ = false;
  std::vector<Comparison> alternatives_;
};

[[nodiscard]] Condition equal(const Dim& a, const Dim& b);
[[nodiscard]] Condition not_equal(const Dim& a, const Dim& b);
[[nodiscard]] Condition at_least(const Dim& a, const Dim& b);
[[nodiscard]] Condition at_most(const Dim& a, const Dim& b);
[[nodiscard]] Condition divides(const Dim& divisor, const Dim& multiple);

/// A Python expression, such as `height % 8 == 0`.
[[nodiscard]] std::string to_string(const Condition& condition);

}  // namespace strata
