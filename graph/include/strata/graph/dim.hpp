#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "strata/graph/enum.hpp"
#include "strata/graph/limits.hpp"

namespace strata {

namespace algebra {
struct Terms;
struct Access;
extern const Terms unknown_terms;
}  // namespace algebra

struct Symbol;

/// An inclusive range of integers. The extremes of `int64_t` mean that there is no bound.
struct Bounds {
  static constexpr std::int64_t no_low = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int64_t no_high = std::numeric_limits<std::int64_t>::max();

  constexpr Bounds() = default;
  constexpr Bounds(std::int64_t only) : low(only), high(only) {}
  constexpr Bounds(std::int64_t least, std::int64_t most) : low(least), high(most) {}

  std::int64_t low = no_low;
  std::int64_t high = no_high;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// A size for each symbol, by name.
using Sizes = std::map<std::string, std::int64_t, std::less<>>;

/// An integer that is a number, a formula in symbols, or unknown.
///
/// Formulas are immutable and kept in a canonical form, so dims outlive their graph, compare across
/// graphs and may be read from many threads. Unknown absorbs arithmetic. It is also the result of
/// overflow, of division by zero, and of a formula past `limits::expression`.
class Dim {
 public:
  /// The unknown dim.
  Dim() : terms_(std::shared_ptr<void>{}, &algebra::unknown_terms) {}
  Dim(std::int64_t number) : offset_(number) {}
  /// `dim * 0.5` would otherwise be 0.
  Dim(std::floating_point auto number) = delete;
  explicit Dim(Symbol symbol);

  /// A named input dim.
  [[nodiscard]] static Dim named(std::string name, Bounds bounds = {1, limits::input_dim});

  [[nodiscard]] bool is_known() const { return terms_.get() != &algebra::unknown_terms; }
  [[nodiscard]] bool is_constant() const { return terms_ == nullptr; }
  [[nodiscard]] std::optional<std::int64_t> constant() const {
    return is_constant() ? std::optional{offset_} : std::nullopt;
  }
  /// Whether it is a number or a formula in the dims of the model's inputs, and so is settled before a run.
  [[nodiscard]] bool follows_from_inputs() const;
  /// A range that surely holds the value; it need not be the tightest one.
  [[nodiscard]] Bounds bounds() const;
  /// Each symbol in the formula, once. They live as long as any dim that holds them.
  [[nodiscard]] std::vector<const Symbol*> symbols() const;

  /// The formula with each symbol replaced by `replacement(symbol)`, where that gives a dim.
  [[nodiscard]] Dim substitute(const std::function<std::optional<Dim>(const Symbol&)>& replacement) const;
  /// The value at these sizes, unless a symbol has no size or the arithmetic fails.
  [[nodiscard]] std::optional<std::int64_t> evaluate(const Sizes& sizes) const;

  /// Whether both are the same formula. Like NaN, unknown equals nothing.
  friend bool operator==(const Dim& a, const Dim& b) {
    if (a.offset_ != b.offset_) return false;
    return a.terms_ == b.terms_ ? a.is_known() : a.terms_ && b.terms_ && a.has_terms_of(b);
  }
  friend bool operator==(const Dim& a, std::int64_t b) { return a.is_constant() && a.offset_ == b; }
  friend bool operator==(const Dim& a, std::floating_point auto b) = delete;

 private:
  friend struct algebra::Access;

  [[nodiscard]] bool has_terms_of(const Dim& other) const;

  std::int64_t offset_ = 0;
  std::shared_ptr<const algebra::Terms> terms_;
};

using Dims = std::vector<Dim>;
using Ints = std::vector<std::int64_t>;

/// Why a size is a symbol rather than a number or a formula.
STRATA_ENUM(Cause, input, declared, data, unknown_operator, fault, gave_up, rounding);

namespace detail {

/// Where the lower end of an input dim's range comes from. Nothing that is saved may rest on the default of
/// 1, so there it is lowered to 0.
STRATA_ENUM(LowEnd, by_default, given, lowered);

}  // namespace detail

/// A size that is fixed during one run of a model.
struct Symbol {
  std::string name{};
  Bounds bounds{0, Bounds::no_high};
  Cause cause = Cause::input;
  /// The value in whose shape a made-up symbol arose.
  std::string origin{};
  /// A formula that the size never exceeds, if one is known.
  Dim limit{};
  /// How the model names the dim, where that is not `name`; empty if it gives it no name.
  std::optional<std::string> spelling{};
  /// A range other than the default one always counts as given.
  detail::LowEnd low_end = detail::LowEnd::by_default;

  /// Symbols with the same name are the same size.
  friend bool operator==(const Symbol& a, const Symbol& b) { return a.name == b.name; }
};

[[nodiscard]] Dim operator+(const Dim& a, const Dim& b);
[[nodiscard]] Dim operator-(const Dim& a, const Dim& b);
[[nodiscard]] Dim operator-(const Dim& a);
[[nodiscard]] Dim operator*(const Dim& a, const Dim& b);
/// Python's `a // b` and `a % b`.
[[nodiscard]] Dim floor_div(const Dim& a, const Dim& b);
[[nodiscard]] Dim mod(const Dim& a, const Dim& b);
[[nodiscard]] Dim ceil_div(const Dim& a, const Dim& b);
/// C's `a / b`, which rounds toward zero.
[[nodiscard]] Dim trunc_div(const Dim& a, const Dim& b);
[[nodiscard]] Dim min(const Dim& a, const Dim& b);
[[nodiscard]] Dim max(const Dim& a, const Dim& b);
[[nodiscard]] Dim product(std::span<const Dim> factors);

/// Whether `a >= b`, or `a == b`, at every size within the symbols' bounds. False if Strata cannot tell.
[[nodiscard]] bool surely_at_least(const Dim& a, const Dim& b);
[[nodiscard]] bool surely_equal(const Dim& a, const Dim& b);

/// A Python expression, or "?" for unknown.
[[nodiscard]] std::string to_string(const Dim& dim);

}  // namespace strata
