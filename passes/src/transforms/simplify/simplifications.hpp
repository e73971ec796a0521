#pragma once

// The patterns of `simplify`, by the file that has them. Each one's comment there states what it rests on.

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

/// The table of them all, in the order in which they are tried.
[[nodiscard]] std::vector<Pattern> simplifications();

// constants.cpp
Outcome computed_constants(Rewriter& r, const Layer& root);
Outcome known_branch(Rewriter& r, const Layer& root);

// no_ops.cpp
Outcome passed_on(Rewriter& r, const Layer& root);
Outcome idle_dropout(Rewriter& r, const Layer& root);
Outcome same_type(Rewriter& r, const Layer& root);
Outcome lone_operand(Rewriter& r, const Layer& root);
Outcome idle_pad(Rewriter& r, const Layer& root);
Outcome idle_gather(Rewriter& r, const Layer& root);
Outcome idle_reduce(Rewriter& r, const Layer& root);
Outcome idle_rounding(Rewriter& r, const Layer& root);
Outcome empty_axes(Rewriter& r, const Layer& root);
Outcome repeated_function(Rewriter& r, const Layer& root);

// algebra.cpp
Outcome neutral_operand(Rewriter& r, const Layer& root);
Outcome known_choice(Rewriter& r, const Layer& root);
Outcome zero_states(Rewriter& r, const Layer& root);
Outcome cast_of_cast(Rewriter& r, const Layer& root);
Outcome product_with_reciprocal(Rewriter& r, const Layer& root);

// moves.cpp
Outcome transpose_of_transpose(Rewriter& r, const Layer& root);
Outcome view_of_view(Rewriter& r, const Layer& root);
Outcome shorter_chain(Rewriter& r, const Layer& root);
Outcome view_of_reduce(Rewriter& r, const Layer& root);

// hoisting.cpp
Outcome move_before_pointwise(Rewriter& r, const Layer& root);

// broadcasts.cpp
Outcome cheaper_expand(Rewriter& r, const Layer& root);
Outcome implied_expand(Rewriter& r, const Layer& root);
Outcome expand_last(Rewriter& r, const Layer& root);
Outcome resize_by_scales(Rewriter& r, const Layer& root);

// slices.cpp
Outcome simpler_slice(Rewriter& r, const Layer& root);
Outcome slices_as_split(Rewriter& r, const Layer& root);
Outcome squeezed_slice(Rewriter& r, const Layer& root);

// joins.cpp
Outcome simpler_concat(Rewriter& r, const Layer& root);
Outcome part_of_concat(Rewriter& r, const Layer& root);
Outcome known_items(Rewriter& r, const Layer& root);

// scales.cpp
Outcome scale_into_weights(Rewriter& r, const Layer& root);
Outcome one_scale_for_product(Rewriter& r, const Layer& root);

// products.cpp
Outcome pad_into_window(Rewriter& r, const Layer& root);
Outcome product_with_bias(Rewriter& r, const Layer& root);
Outcome product_of_transposed(Rewriter& r, const Layer& root);
Outcome unflattened_gemm(Rewriter& r, const Layer& root);
Outcome flattened_product(Rewriter& r, const Layer& root);

}  // namespace strata::rewriting
