#include "transforms/fuse/fusions.hpp"

#include "strata/layers/joining.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/fuse/families.hpp"

namespace strata::fusion {
namespace {

struct Family {
  std::string_view name;
  Outcome (*rewrite)(Rewriter&, const Layer&, const Target&);
  /// The kinds that its last layer can be.
  std::vector<std::string_view> roots;
};

std::vector<Pattern> patterns_of(const std::vector<Family>& families, const Target& target) {
  const auto shared = std::make_shared<const Target>(target);
  std::vector<Pattern> patterns;
  for (const Family& family : families) {
    if (target.skips(family.name)) continue;
    const auto rewrite = [shared, function = family.rewrite](Rewriter& r, const Layer& root) {
      return root.output() ? function(r, root, *shared) : no_match;
    };
    patterns.push_back({std::string{family.name}, family.roots, rewrite});
  }
  return patterns;
}

}  // namespace

std::vector<Pattern> recognitions(const Target& target) {
  return patterns_of(
      {{"layer-norm", layer_norm, {Binary::kind, Cast::kind}},
       {"rms-norm", rms_norm, {Binary::kind, Cast::kind}},
       {"group-norm", group_norm, {Binary::kind, Reshape::kind}},
       {"gelu", gelu, {Binary::kind}},
       {"activation", activation, {Binary::kind, Unary::kind, Clip::kind, Variadic::kind, Where::kind}},
       {"rotary", rotary, {Binary::kind, Concat::kind, Reshape::kind}},
       {"attention", attention, {MatMul::kind}}},
      target);
}

std::vector<Pattern> combinations(const Target& target) {
  return patterns_of({{"fused-bias", fused_bias, {Binary::kind, Variadic::kind}},
                      {"fused-residual", fused_residual, {Binary::kind, Variadic::kind}},
                      {"fused-activation", fused_activation, {Unary::kind, Clip::kind, Binary::kind}},
                      {"quantized", quantized, {Quantize::kind}}},
                     target);
}

}  // namespace strata::fusion
