// float16 for an engine that computes in float32 alone: it stores weights in 16 bits, and widens them as it
// loads them.

#include <algorithm>
#include <map>

#include "strata/layers/convolution.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/linear.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/keeping.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace {

Graph with_half_weights(const Graph& graph, Context& context) {
  // A smaller tensor takes less room than the layer that would widen it.
  constexpr std::int64_t least_weights = 128;
  std::map<const Value*, const Value*> widened;
  const auto narrow = [&](Rewriter& r, const Layer& root) -> Outcome {
    Values inputs{root.inputs().begin(), root.inputs().end()};
    const Value*& weights = inputs[root.as<Gather>() ? 0 : 1];
    const Tensor* tensor = weights->dtype() == DataType::float32 ? readable_numbers(weights) : nullptr;
    if (!tensor || tensor->count() < least_weights) return no_match;
    if (is_kept(root, context.options().keep)) return r.decline("{}", asked_to_keep);
    const Extremes range = extremes(*tensor);
    if (const double largest = std::max(-range.least, range.greatest); largest > 65504 || largest < 0x1p-14)
      return r.decline("float16 does not hold the numbers of {}", *weights);
    const Value*& stored = widened[weights];
    if (!stored) stored = r.add(Cast{DataType::float32}, {r.constant(cast(*tensor, DataType::float16))});
    weights = stored;
    return r.add_copy(root, inputs);
  };
  return context.rewrite(
      graph, {on<Convolution, TransposedConvolution, MatMul, Gemm, Gather>("float16", narrow).inexact()},
      {.merge = false, .most_sweeps = 1});
}

}  // namespace

bool only_stores_halves(const PipelineOptions& options) {
  if (!options.dtype || !options.target || !options.target->has_own_format()) return false;
  if (options.dtype == DataType::bfloat16)
    throw std::invalid_argument(text("{} has no bfloat16", options.target->name()));
  return options.dtype == DataType::float16;
}

Pass half_weights_pass() { return {"half-weights", with_half_weights}; }

}  // namespace strata
