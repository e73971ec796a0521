#pragma once

// Checks that rules of several families make.

#include "strata/graph/inference.hpp"

namespace strata {

/// For a parameter such as a number of groups or heads.
inline void check_positive(const Inference& in, std::string_view name, std::int64_t value) {
  if (value < 1) in.fail(Code::bad_attribute, "{} is {}, but must be at least 1", name, value);
}

/// For an axis of the first input that leaves the output's shape alone.
inline void check_axis(const Inference& in, std::int64_t axis) {
  if (in.shape(0).has_rank()) static_cast<void>(in.axis(axis, in.shape(0).rank()));
}

/// For a layer that has only some of an enum's operations.
template <class Op>
void check_op(const Inference& in, Op op, Op one, Op other) {
  if (op != one && op != other)
    in.fail(Code::bad_attribute, "op is {}, but must be {} or {}", op, one, other);
}

inline const Tensor& needed(const Inference& in, const std::optional<Tensor>& list, std::string_view name) {
  if (!list) in.fail(Code::bad_attribute, "it has no {}", name);
  return *list;
}

/// For the sizes into which an axis of the first input, `whole` long, is cut.
inline void require_parts(Inference& in, const Dims& sizes, const Dim& whole) {
  Dim total = 0;
  for (const Dim& part : sizes) {
    in.require(Code::bad_value, at_least(part, 0), "the sizes {} must not be negative", sizes);
    total = total + part;
  }
  in.require(equal(total, whole), "the sizes {} add up to {}, but {} has {} on that axis", sizes, total,
             in.input(0), whole);
}

}  // namespace strata
