#pragma once

#include "strata/passes/rewriter.hpp"

namespace strata::layout {

/// A value of the new graph, and whether its axes are in the new order or as the original has them.
struct Held {
  const Value* value = nullptr;
  bool is_moved = false;
};

using HeldValues = std::vector<Held>;

/// The value with its axes as the original has them.
const Value* restored(Rewriter& r, const Held& held, Layout layout);

/// A layer of the original on these inputs, with as many of them in the layout as pays. Empty if it stays.
[[nodiscard]] HeldValues moved_layer(Rewriter& r, const Layer& layer, const HeldValues& inputs,
                                     Layout layout);

}  // namespace strata::layout
