#pragma once

#include "strata/graph/premises.hpp"

namespace strata::detail {

[[nodiscard]] bool has_default_range(const Symbol& symbol);

/// The same formula, in which each symbol that was given no range starts at 1 for reports, and at 0 for
/// saving. One whose range a requirement has narrowed stays as it is.
[[nodiscard]] Dim with_ranges_for(Premises premises, const Dim& dim);
[[nodiscard]] Type with_ranges_for(Premises premises, const Type& type);

}  // namespace strata::detail
