#include "strata/layers/reshaping.hpp"
#include "strata/passes/views.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

Outcome as_reshape(const Site& at) {
  if (at.layer.descriptor().traits().use != DataUse::view || at.layer.as<Reshape>() ||
      at.layer.outputs().size() > 1)
    return no_match;
  return ViewPlan{at.r, at.layer.input(0)->shape(), at.output().dims(), {}, ViewPlan::Using::reshape}.add(
      at.layer.input(0));
}

}  // namespace

std::span<const Rule> adapters() {
  static constexpr auto all = std::to_array<Rule>({{"", as_reshape}});
  return all;
}

}  // namespace strata::decomposition
