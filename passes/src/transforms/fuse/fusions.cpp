#include "transforms/fuse/families.hpp"

namespace strata::fusion {
namespace {

Patterns as_fusions(Patterns patterns, Patterns more) {
  std::ranges::move(more, std::back_inserter(patterns));
  for (Pattern& pattern : patterns) pattern.demand = Demand::preferred;
  return patterns;
}

}  // namespace

Patterns formula_fusions(Consumer consumer) {
  return as_fusions(as_fusions(norm_fusions(), activation_fusions()),
                    {rotary_fusion(), attention_fusion(consumer)});
}

Patterns epilogue_fusions(const Strings& skipped) {
  return as_fusions(product_fusions(skipped), {quantized_fusion(skipped)});
}

}  // namespace strata::fusion
