#include "transforms/fuse/for_backend.hpp"

#include <algorithm>
#include <set>

#include "strata/layers/linear.hpp"
#include "strata/passes/spelling.hpp"
#include "strata/passes/views.hpp"

namespace strata::fusion {
namespace {

/// A compiler works out beforehand what does not depend on data.
bool is_no_obstacle(const Layer& layer, const Backend& backend) {
  return std::ranges::none_of(layer.outputs(),
                              [](const Value* output) { return output && output->depends_on_data(); }) ||
         backend.supports(layer);
}

/// The outcome, unless the backend lacks one of the layers that were added for it.
Outcome if_supported(Rewriter& r, const Layer& root, Outcome outcome, const Backend& backend) {
  std::set<const Layer*> seen;
  for (Values open = outcome.values; !open.empty();) {
    const Layer* layer = open.back() ? open.back()->producer() : nullptr;
    open.pop_back();
    if (!layer || layer->index() <= root.index() || !seen.insert(layer).second) continue;
    if (!is_no_obstacle(*layer, backend))
      return r.decline("{} would refuse a part: {}", backend.name(), backend.supports(*layer).reason);
    open.insert(open.end(), layer->inputs().begin(), layer->inputs().end());
  }
  return outcome;
}

/// Every opset has `Gemm`, so only a backend needs this.
Outcome gemm_as_mat_mul(Rewriter& r, const Layer& root) {
  const Gemm& gemm = *root.as<Gemm>();
  if (root.input(0)->shape().rank() != 2 || (root.input(2) && gemm.beta != 1) || root.input(3) ||
      gemm.fused.activation != Activation::none)
    return no_match;
  Values inputs{root.inputs().begin(), root.inputs().end()};
  if (gemm.transpose_a) inputs[0] = r.transpose(inputs[0], {1, 0});
  if (gemm.transpose_b) inputs[1] = r.transpose(inputs[1], {1, 0});
  const Value* product = r.add(MatMul{.alpha = gemm.alpha}, {inputs[0], inputs[1]});
  return root.input(2) ? r.add(Binary{BinaryOp::add}, {product, root.input(2)}) : product;
}

}  // namespace

Pattern keeping_support(Pattern pattern, const Backend& backend) {
  pattern.rewrite = [&backend, rewrite = std::move(pattern.rewrite)](Rewriter& r, const Layer& root) {
    Outcome outcome = rewrite(r, root);
    return outcome.values.empty() || !backend.supports(root)
               ? outcome
               : if_supported(r, root, std::move(outcome), backend);
  };
  return pattern;
}

Pattern spelled_for(const Backend& backend, std::int64_t opset) {
  const auto has = [&backend](const Layer& layer) { return is_no_obstacle(layer, backend); };
  Pattern pattern = spell_out({opset, has}, {on<Gemm>("spell-out", gemm_as_mat_mul)});
  pattern.rewrite = [&backend, spell = std::move(pattern.rewrite)](Rewriter& r, const Layer& root) {
    return if_supported(r, root, spell(r, root), backend);
  };
  return pattern;
}

}  // namespace strata::fusion
