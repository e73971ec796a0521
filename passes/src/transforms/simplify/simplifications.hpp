#pragma once

// The families of `simplify`'s rewrites. Each is a file, which ends with its table.

#include "strata/passes/rewriter.hpp"

namespace strata::rewriting {

[[nodiscard]] Patterns control_flow_rewrites();
[[nodiscard]] Patterns constant_rewrites();
[[nodiscard]] Patterns no_op_rewrites();
[[nodiscard]] Patterns algebra_rewrites();
[[nodiscard]] Patterns move_rewrites();
[[nodiscard]] Patterns hoisting_rewrites();
[[nodiscard]] Patterns broadcast_rewrites();
[[nodiscard]] Patterns join_rewrites();
[[nodiscard]] Patterns slice_rewrites();
[[nodiscard]] Patterns scale_rewrites();
[[nodiscard]] Patterns pad_rewrites();
[[nodiscard]] Patterns product_rewrites();

/// All of them, in the order in which they are tried.
[[nodiscard]] Patterns simplifications();

}  // namespace strata::rewriting
