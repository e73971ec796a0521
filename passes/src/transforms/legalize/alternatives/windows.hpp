#pragma once

#include "strata/layers/window.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {

/// The window of a layer, with each list written out and no shorthand.
[[nodiscard]] Window plain_window(const Site& at);
/// The part of such a window that moves along these spatial axes. -1 stands for a new axis of size 1.
[[nodiscard]] Window window_along(const Window& window, const Ints& axes);

}  // namespace strata::decomposition
