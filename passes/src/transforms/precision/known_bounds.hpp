#pragma once

#include "strata/kernels/survey.hpp"
#include "strata/passes/ranges.hpp"
#include "transforms/precision/bound.hpp"

namespace strata::precision {

/// The bounds of a graph's values, as far as a walk has come. A constant is read when it is first asked for.
class KnownBounds {
 public:
  struct Entry {
    std::optional<Bound> bound{};
    /// Of a constant, also behind a capture or an `Identity`.
    const Tensor* tensor = nullptr;
    bool is_finite = true;
    /// It has a NaN or +infinity, which not even a mask may.
    bool is_corrupt = false;
    bool is_output = false;
  };

  /// `ranges` may be null.
  KnownBounds(const Graph& graph, const Strings& keep, const Ranges* ranges);

  [[nodiscard]] const Bound& of(const Value* value);
  /// Zero for an operand that is omitted.
  [[nodiscard]] Bound or_zero(const Value* value) { return value ? of(value) : Bound{}; }
  [[nodiscard]] Entry& entry(const Value& value) { return entries_[value.index()]; }
  [[nodiscard]] const Tensor* tensor_of(const Value* value) { return value ? entry(*value).tensor : nullptr; }
  void set(const Value& value, Bound bound);

  /// Scans a constant, and so learns its bound too.
  kernels::Survey survey(const Value& value, const kernels::Projection* projection = nullptr);
  /// Throws a `Fault` if the operand is a constant with a NaN or an infinity, other than a mask's,
  /// unless the layer is to be kept.
  void check_weights(const Layer& layer, const Value* operand, bool may_mask = false);
  /// The bound, tightened or replaced by what was measured of the value.
  [[nodiscard]] Bound with_measurement(const Value& value, Bound bound) const;

 private:
  const Strings& keep_;
  const Ranges* ranges_;
  std::vector<Entry> entries_;
};

/// The size of the value's last axis, if it is worth following channel by channel; otherwise 0.
[[nodiscard]] std::size_t width_of(const Value& value);

}  // namespace strata::precision
