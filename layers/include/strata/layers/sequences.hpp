#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// A sequence of its inputs. `dtype` is for one without any.
struct MakeSequence {
  DataType dtype = DataType::float32;
  STRATA_LAYER(MakeSequence, dtype);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "items..."}; }
};

/// `sequence[position]`.
struct SequenceAt {
  STRATA_LAYER(SequenceAt);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "sequence, position"}; }
};

/// The sequence with one more item: at the position, or at the end.
struct SequenceInsert {
  STRATA_LAYER(SequenceInsert);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "sequence, item, [position]"}; }
};

/// The sequence without the item at the position, or without its last.
struct SequenceErase {
  STRATA_LAYER(SequenceErase);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "sequence, [position]"}; }
};

/// The number of items, as int64.
struct SequenceLength {
  STRATA_LAYER(SequenceLength);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "sequence"}; }
};

/// Cuts the data into a sequence: by one size for all parts, by a size for each, or into slices of 1.
struct SplitToSequence {
  std::int64_t axis = 0;
  bool keep_dims = true;
  STRATA_LAYER(SplitToSequence, axis, keep_dims);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, [sizes]", .axis = &axis}; }
};

/// `Concat` of a sequence's items, or `Stack` with `new_axis`.
struct ConcatFromSequence {
  std::int64_t axis = 0;
  bool new_axis = false;
  STRATA_LAYER(ConcatFromSequence, axis, new_axis);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "sequence", .axis = &axis, .axes_in = AxesIn::output};
  }
};

/// An optional that holds the input or, without one, no value of type `element`.
struct MakeOptional {
  Type element{};
  STRATA_LAYER(MakeOptional, element);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "[value]"}; }
};

/// Whether the input is there, and holds a value.
struct OptionalHasValue {
  STRATA_LAYER(OptionalHasValue);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "[optional]"}; }
};

/// What an optional holds. Any other value is passed on.
struct OptionalValue {
  STRATA_LAYER(OptionalValue);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "optional"}; }
};

}  // namespace strata
