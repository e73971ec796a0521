#pragma once

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

using Slots = std::vector<std::size_t>;

/// For a layer that only picks and places elements, the inputs that it takes them from; otherwise none. Its
/// outputs have their dtype.
[[nodiscard]] Slots moved_slots(const Layer& layer);
/// Whether such a layer may also put in zeros.
[[nodiscard]] bool adds_zeros(const Layer& layer);
/// The slots that are not omitted.
[[nodiscard]] Slots given_slots(const Layer& layer);

}  // namespace strata::rewriting
