#pragma once

// An adapter keeps a layer's kind but changes what it works on, such as ranks or dtypes, between layers that
// convert. It does not know why the target lacks the layer, and need not lead to anything plainer: the search
// keeps it only if that helps.

#include "transforms/legalize/decompositions.hpp"

namespace strata::adaptation {

using decomposition::Site;

struct Adapter {
  std::function<Outcome(const Site&)> apply;
  /// It may mend nothing itself, and only make way for another.
  bool prepares = false;
};

/// The cheapest first.
[[nodiscard]] std::span<const Adapter> adapters();
/// Rewrites that take away the casts which adapters leave, or move them to where they help.
[[nodiscard]] Patterns cast_cleanups();

// constants.cpp
Outcome computed(const Site& at);
Outcome with_computed_operands(const Site& at);

// forms.cpp
Outcome written_anew(const Site& at);
Outcome with_axis_from_the_back(const Site& at);
Outcome with_other_keep_dims(const Site& at);
Outcome with_swapped_operands(const Site& at);
Outcome as_reshape(const Site& at);
Outcome as_other_view(const Site& at);
Outcome as_flatten(const Site& at);
Outcome without_identity(const Site& at);

// dtypes.cpp
Outcome with_indices_in(const Site& at, DataType dtype);
Outcome with_integers_in(const Site& at, DataType dtype);
Outcome with_halves_in_float(const Site& at);
Outcome cast_through(const Site& at, DataType dtype);

// axes.cpp
Outcome with_rank(const Site& at, std::size_t rank);
/// The axes that the layer works along come last or, if the place is not negative, start there.
Outcome with_axes_at(const Site& at, std::int64_t place);
Outcome axis_by_axis(const Site& at);

// transposes.cpp
Outcome transpose_in_rank(const Site& at, std::size_t rank);

// layouts.cpp
Outcome with_channels_last(const Site& at);
/// A rule, which goes before the one that moves a layer's channels to the front.
Outcome group_norm_in_place(const Site& at);

// broadcasts.cpp
Outcome with_operands_of_one_rank(const Site& at);
Outcome with_lean_constants(const Site& at);
Outcome with_expanded_operands(const Site& at, bool expands_single_elements);

/// The field of a reduction; null for other kinds.
[[nodiscard]] const bool* keep_dims_of(const Descriptor& descriptor);
/// The operand under other dims. A constant stays one, whatever rewrites are skipped.
[[nodiscard]] Operand viewed(const Site& at, const Operand& operand, const Dims& dims);
/// The operand's dims, with ones in front up to this rank.
[[nodiscard]] Dims aligned_dims(const Operand& operand, std::size_t rank);

}  // namespace strata::adaptation
