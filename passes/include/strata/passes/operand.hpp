#pragma once

#include "strata/layers/elementwise.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata {

/// A value of the graph that is being built, so that a rewrite reads as its formula. It may be absent.
/// What needs a rank that is not known declines the rewrite.
class Operand {
 public:
  Operand() = default;
  Operand(Rewriter& r, const Value* value) : r_(&r), value_(value) {}

  explicit operator bool() const { return value_ != nullptr; }
  operator Outcome() const { return value_; }
  [[nodiscard]] const Value* value() const { return value_; }
  [[nodiscard]] DataType dtype() const { return value_->dtype(); }
  [[nodiscard]] std::int64_t rank() const;
  /// Counted from the front.
  [[nodiscard]] std::int64_t axis(std::int64_t given) const;
  [[nodiscard]] const Dim& dim(std::int64_t given) const;
  [[nodiscard]] Dims dims() const;

  /// The output of a layer that reads this and `others`.
  [[nodiscard]] Operand through(const Descriptor& descriptor, const std::vector<Operand>& others = {}) const;
  [[nodiscard]] Operand apply(UnaryOp op) const { return through(Unary{op}); }
  [[nodiscard]] Operand apply(BinaryOp op, const Operand& other) const {
    return through(Binary{op}, {other});
  }
  /// For a condition.
  [[nodiscard]] Operand choose(const Operand& a, const Operand& b) const { return through(Where{}, {a, b}); }
  [[nodiscard]] Operand reduce(ReduceOp op, const Ints& axes) const;

  // Each of these adds nothing where it would change nothing.
  [[nodiscard]] Operand cast(DataType to) const;
  [[nodiscard]] Operand plus_any(const Operand& term) const;
  [[nodiscard]] Operand times(double factor) const;
  [[nodiscard]] Operand reshape(const Dims& target) const;
  [[nodiscard]] Operand transpose(const Ints& permutation) const;
  [[nodiscard]] Operand move_axis(std::int64_t from, std::int64_t to) const;
  [[nodiscard]] Operand expand_dims(const Ints& axes) const;
  /// Adds this many axes of size 1 at the end.
  [[nodiscard]] Operand with_ones_after(std::int64_t count) const;
  [[nodiscard]] Operand slice(std::int64_t along, const Dim& start, const Dim& end,
                              std::int64_t step = 1) const;

  // Other values of the same graph.
  /// A scalar of this one's dtype.
  [[nodiscard]] Operand number(double amount) const { return {*r_, r_->scalar(amount, dtype())}; }
  [[nodiscard]] Operand integers(const Dims& entries) const { return {*r_, r_->integers(entries)}; }
  [[nodiscard]] Operand integer(const Dim& size) const { return {*r_, r_->integer(size)}; }
  /// 0, 1, ... for each place on an axis.
  [[nodiscard]] Operand positions(std::int64_t along) const;

 private:
  Rewriter* r_ = nullptr;
  const Value* value_ = nullptr;
};

inline constexpr std::int64_t open_end = std::numeric_limits<std::int64_t>::max();

inline Operand operator+(const Operand& a, const Operand& b) { return a.apply(BinaryOp::add, b); }
inline Operand operator-(const Operand& a, const Operand& b) { return a.apply(BinaryOp::sub, b); }
inline Operand operator*(const Operand& a, const Operand& b) { return a.apply(BinaryOp::mul, b); }
inline Operand operator/(const Operand& a, const Operand& b) { return a.apply(BinaryOp::div, b); }
inline Operand operator<(const Operand& a, const Operand& b) { return a.apply(BinaryOp::less, b); }
inline Operand operator>(const Operand& a, const Operand& b) { return a.apply(BinaryOp::greater, b); }
inline Operand operator+(const Operand& a, double b) { return a + a.number(b); }
inline Operand operator*(const Operand& a, double b) { return a * a.number(b); }
inline Operand operator/(const Operand& a, double b) { return a / a.number(b); }
inline Operand operator<(const Operand& a, double b) { return a < a.number(b); }
inline Operand operator>(const Operand& a, double b) { return a > a.number(b); }

[[nodiscard]] Values values_of(const std::vector<Operand>& operands);
/// `first`, `first + 1`, ... short of `limit`.
[[nodiscard]] Ints counting(std::int64_t first, std::int64_t limit);
/// The elements of an integer value, if each is a number.
[[nodiscard]] std::optional<Ints> known_numbers(const Operand& operand);

}  // namespace strata
