// Each layer that has a layout is put between two transposes. The second then sinks through the layers that
// follow, until it meets the first of the next such layer, and the two cancel.

#include "strata/passes/layout.hpp"

#include <algorithm>

#include "strata/layers/reshaping.hpp"
#include "strata/passes/views.hpp"
#include "transforms/layout/axis_order.hpp"
#include "transforms/layout/sinking.hpp"
#include "transforms/simplify/simplifications.hpp"

namespace strata {
namespace layout {
namespace {

/// The layer in the layout, on inputs that are transposed for it.
Outcome between_transposes(Rewriter& r, const Layer& root, Layout layout, const Backend* backend) {
  const LayerTraits traits = root.descriptor().traits();
  const std::size_t rank = root.input(0) ? root.input(0)->shape().rank() : 0;
  const bool moves_data = *traits.layout != layout;
  // Weights that are computed during a run stay as they are.
  const bool moves_weights =
      traits.weight_layout && *traits.weight_layout != layout && is_stored(root.input(1));
  if (!moves_data && !moves_weights) return no_match;
  if (rank < 3) return r.decline("its data is not known to have spatial axes");
  if (std::ranges::any_of(root.outputs().subspan(1),
                          [&](const Value* output) { return r.readers(output) > 0; }))
    return r.decline("more than its first output is read");

  Descriptor descriptor = root.descriptor();
  Values inputs{root.inputs().begin(), root.inputs().end()};
  const SlotNames names = traits.operands.listed().empty() ? traits.inputs : traits.operands;
  for (std::size_t slot = 0;
       moves_data && slot < std::min(inputs.size(), traits.quantized_operands.value_or(inputs.size()));
       ++slot) {
    if (!inputs[slot] || names.name(slot) == "weights") continue;
    const bool is_image = slot == 0 || names.name(slot) == "residual";
    if (!inputs[slot]->shape().has_rank() || is_image != (inputs[slot]->shape().rank() == rank))
      return r.decline("the layout of {} is not known", *inputs[slot]);
    if (is_image) inputs[slot] = reordered(r, inputs[slot], order_into(layout, rank));
  }
  if (moves_data) descriptor = descriptor.with(traits.layout, layout);
  if (moves_weights) {
    inputs[1] = reordered(r, inputs[1], order_into(layout, rank));
    descriptor = descriptor.with(descriptor.traits().weight_layout, layout);
  }
  const Value* result = r.add(descriptor, inputs);
  if (backend && backend->supports(root)) {
    if (const Support support = backend->supports(*result->producer()); !support)
      return r.decline("{} would refuse it: {}", backend->name(), support.reason);
  }
  return moves_data ? r.transpose(result, order_out_of(layout, rank)) : result;
}

Pattern layout_pattern(Layout layout, const Backend* backend) {
  return on_any("layout", [=, is_busy = false](Rewriter& r, const Layer& root) mutable -> Outcome {
    // With one spatial axis, the transposes into and out of a layout are the same, so a moved layer could
    // move again.
    if (is_busy || !root.output()) return no_match;
    const std::unique_ptr<bool, void (*)(bool*)> busy{&(is_busy = true), [](bool* flag) { *flag = false; }};
    return root.descriptor().traits().layout ? between_transposes(r, root, layout, backend)
                                             : sink_transpose(r, root, layout);
  });
}

}  // namespace
}  // namespace layout

Graph with_layout(const Graph& graph, Layout layout, const LayoutOptions& options) {
  if (layout == Layout::unspecified)
    throw std::invalid_argument("the layout must be channels_first or channels_last");
  const std::vector moves{rewriting::move_rewrites().front(),
                          layout::layout_pattern(layout, options.backend)};
  const Graph moved = rewrite(graph, moves, {.most_sweeps = 1, .opset = options.opset, .log = options.log});
  std::vector<Pattern> tidying = rewriting::simplifications();
  std::erase_if(tidying, [](const Pattern& each) {
    return each.name != "constants" && each.name != "transposes" && each.name != "reshapes" &&
           each.name != "move-chains" && each.name != "sizes";
  });
  return rewrite(moved, tidying, {.opset = options.opset, .log = options.log});
}

}  // namespace strata
