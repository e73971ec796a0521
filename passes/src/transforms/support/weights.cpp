#include "transforms/support/weights.hpp"

#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/passes/tensors.hpp"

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
  const Tensor* tensor = readable_numbers(&weights);
  if (!tensor) {
    const bool is_absent = weights.role() == Role::constant && !weights.tensor()->has_data();
    throw Decline(is_absent ? "the data of '{}' is absent" : "'{}' is not a plain constant", weights.name());
  }
  if (r.readers(&weights) > 1) {
    const std::int64_t bytes = constant_bytes(tensor->type());
    if (bytes > most_copied_bytes || !r.may_grow(bytes))
      throw Decline("other layers read '{}' too", weights.name());
    r.grow(bytes);
  }
  return *tensor;
}

}  // namespace strata::rewriting
