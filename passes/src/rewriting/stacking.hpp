#pragma once

#include "rewriting/rewrite.hpp"

namespace strata::rewriting {

/// The `Stack` that a `Concat` is, if each input was just given the axis that it joins. For a
/// `ConcatFromSequence` of known items, their `Stack` or `Concat`.
[[nodiscard]] std::optional<Step> recognize_stack(const Plan& plan, const Layer& layer);

}  // namespace strata::rewriting
