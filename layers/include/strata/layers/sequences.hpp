#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// A sequence of its inputs. `dtype` is for one without any.
struct MakeSequence {
  DataType dtype = DataType::float32;
  STRATA_LAYER(MakeSequence, dtype);
};

/// Inputs: sequence, position.
struct SequenceAt {
  STRATA_LAYER(SequenceAt);
};

/// Inputs: sequence, tensor, [position; the end if omitted].
struct SequenceInsert {
  STRATA_LAYER(SequenceInsert);
};

/// Inputs: sequence, [position; the last if omitted].
struct SequenceErase {
  STRATA_LAYER(SequenceErase);
};

struct SequenceLength {
  STRATA_LAYER(SequenceLength);
};

/// Inputs: data, [one size for all parts, or a size for each; 1 if omitted].
struct SplitToSequence {
  std::int64_t axis = 0;
  bool keep_dims = true;
  STRATA_LAYER(SplitToSequence, axis, keep_dims);
};

/// `Concat` of a sequence's items, or `Stack` with `new_axis`.
struct ConcatFromSequence {
  std::int64_t axis = 0;
  bool new_axis = false;
  STRATA_LAYER(ConcatFromSequence, axis, new_axis);
};

/// An optional that holds the input or, without one, no value of type `element`.
struct MakeOptional {
  Type element{};
  STRATA_LAYER(MakeOptional, element);
};

struct OptionalHasValue {
  STRATA_LAYER(OptionalHasValue);
};

struct OptionalValue {
  STRATA_LAYER(OptionalValue);
};

}  // namespace strata
