#pragma once

#include "strata/graph/condition.hpp"
#include "strata/graph/type.hpp"

namespace strata::detail {

/// If `condition` rules out the smallest sizes of its one symbol: that symbol without them.
///
/// Formulas hold only for runs that succeed, so after a layer that needs `samples >= 400`, later
/// layers may rely on it. That decides their clamps, signs and broadcasts.
std::optional<Symbol> narrow(const Condition& condition);

/// The type with `symbol` in place of its namesakes that start lower.
Type with_narrowed(const Type& type, const Symbol& symbol);

}  // namespace strata::detail
