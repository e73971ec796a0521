#include "transforms/fuse/families.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace fusion {
namespace {

Patterns as_fusions(std::initializer_list<Patterns> families) {
  Patterns patterns = joined(families);
  for (Pattern& pattern : patterns) pattern.demand = Demand::preferred;
  return patterns;
}

Patterns formulas_for(const Context& context) {
  return formula_fusions(context.backend() ? Consumer::backend : Consumer::any);
}

}  // namespace

Patterns formula_fusions(Consumer consumer) {
  return as_fusions(
      {norm_fusions(consumer), activation_fusions(), {rotary_fusion(), attention_fusion(consumer)}});
}

Patterns epilogue_fusions(const Strings& skipped) {
  return as_fusions({product_fusions(skipped), {quantized_fusion(skipped)}});
}

}  // namespace fusion

Pass fuse_pass() {
  return {"fuse", [](const Graph& graph, Context& context) {
            return context.rewrite(graph, joined({context.options().patterns, rewriting::simplifications(),
                                                  fusion::formulas_for(context)}));
          }};
}

Pass epilogues_pass() {
  return {"epilogues", [](const Graph& graph, Context& context) {
            // In another layout, a norm over the channels may have become one over the last axis.
            const bool has_moved = context.options().layout != Layout::unspecified;
            return context.rewrite(graph,
                                   joined({rewriting::constant_rewrites(),
                                           has_moved ? fusion::formulas_for(context) : Patterns{},
                                           fusion::epilogue_fusions(context.options().skip)}),
                                   {.most_sweeps = 1});
          }};
}

}  // namespace strata
