#pragma once

#include <functional>

#include "strata/graph/inference.hpp"
#include "strata/graph/premises.hpp"

namespace strata::detail {

/// What the built-in rules may do beyond `Inference`.
class RuleTools {
 public:
  explicit RuleTools(Inference& in) : in_(in) {}

  [[nodiscard]] Premises premises() const;

  /// The number of elements of a value that are not zero, as a size that depends on data. Values that are
  /// computed alike share it.
  [[nodiscard]] Dim nonzero_count(const Value& value, const Dim& limit);
  /// A size that follows from the input dims, but by a float's rounding, which no formula states.
  [[nodiscard]] Dim rounded_size(const Dim& limit, std::int64_t highest);
  /// A new symbol for something that changes from one run of a subgraph to the next.
  /// The rule must keep it out of its outputs and requirements.
  [[nodiscard]] Dim variable(Bounds bounds, const Dim& limit = {});

  /// Says that an output has this type in some runs, so that no declaration can claim otherwise.
  void may_have(std::size_t slot, Type type);
  /// For a layer that breaks the specification, but has one meaning and runs.
  void warn(Code code, const std::string& message);

  /// The rule has derived `result` as `derive(operands)`. If it would be another formula for empty axes, this
  /// lists among the assumptions that the operands' dims are at least 1.
  void note_default_ranges(const Dim& result, std::span<const Dim> operands,
                           const std::function<Dim(std::span<const Dim>)>& derive);

 private:
  Inference& in_;
};

}  // namespace strata::detail
