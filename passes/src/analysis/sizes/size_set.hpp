#pragma once

#include <optional>
#include <span>
#include <vector>

#include "strata/graph/solving.hpp"

namespace strata::sizes {

using detail::Progression;

/// The work that may still be done. What is left when it runs out stays as it is.
class Budget {
 public:
  [[nodiscard]] bool spend(std::int64_t steps) {
    if (steps > left_) return false;
    left_ -= steps;
    return true;
  }

 private:
  std::int64_t left_ = 100'000;
};

/// Some sizes of one dim, held exactly, however many they are.
class SizeSet {
 public:
  struct Parts;

  SizeSet() = default;
  explicit SizeSet(Bounds range);

  /// Whether a range is small enough to count in.
  [[nodiscard]] static bool can_hold(Bounds range) { return range.low >= 0 && range.high < (1LL << 60); }

  [[nodiscard]] bool empty() const { return pieces_.empty(); }
  [[nodiscard]] std::int64_t count() const;
  [[nodiscard]] std::optional<std::int64_t> at_or_above(std::int64_t size) const;
  [[nodiscard]] std::optional<std::int64_t> at_or_below(std::int64_t size) const;

  /// The shortest progression that holds them all. There must be some.
  [[nodiscard]] Progression hull() const;
  /// No two share a size.
  [[nodiscard]] std::span<const Progression> pieces() const { return pieces_; }
  /// Each of them, in order.
  [[nodiscard]] Ints list() const;

  /// Where a condition on this one dim holds and where it does not, unless that is too much work.
  [[nodiscard]] std::optional<Parts> split(const Condition& condition, Budget& budget) const;

 private:
  void add(const Progression& piece);
  void join_pieces();
  bool sort_into(Parts& parts, const Condition::Comparison& comparison, Budget& budget) const;

  std::vector<Progression> pieces_;
};

struct SizeSet::Parts {
  SizeSet kept;
  SizeSet refused;
};

}  // namespace strata::sizes
