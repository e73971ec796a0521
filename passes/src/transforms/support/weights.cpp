#include "transforms/support/weights.hpp"

#include "rewriter/sweep.hpp"
#include "strata/kernels/numbers.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"

namespace strata::rewriting {

bool is_plain_product(const Layer& layer) {
  static const Descriptor plain = MatMul{};
  return layer.inputs().size() == 2 && layer.descriptor() == plain;
}

bool ends_with_bias(const Layer& layer) {
  const FusedActivation* fused = layer.as<Gemm>()          ? &layer.as<Gemm>()->fused
                                 : layer.as<Convolution>() ? &layer.as<Convolution>()->fused
                                                           : nullptr;
  return fused ? fused->activation == Activation::none && !layer.input(3)
               : layer.as<TransposedConvolution>() != nullptr;
}

const Tensor& weights_to_change(Rewriter& r, const Value& weights) {
  constexpr std::int64_t most_copied_bytes = std::int64_t{16} * 1024;
  const Tensor* tensor = kernels::readable_numbers(&weights);
  if (!tensor) {
    const bool is_absent = weights.role() == Role::constant && !weights.tensor()->has_data();
    throw Fault(Code::missing_weights,
                is_absent ? "the data of '{}' is absent" : "'{}' is not a plain constant", weights.name());
  }
  if (r.readers(&weights) > 1) {
    const std::int64_t bytes = bytes_of(tensor->type());
    GrowthBudget& growth_budget = Sweep::of(r).growth_budget();
    if (bytes > most_copied_bytes || !growth_budget.permits(bytes))
      throw Fault(Code::limit, "other layers read '{}' too", weights.name());
    growth_budget.spend(bytes);
  }
  return *tensor;
}

}  // namespace strata::rewriting
