#include "strata/passes/parameters.hpp"

#include "strata/graph/kind_access.hpp"

namespace strata {
namespace {

/// Wider integers are shapes and indices, except as the bias of a quantized layer.
bool holds_weights(DataType dtype) {
  return is_floating(dtype) || (is_integer(dtype) && bit_width(dtype) <= 16);
}

}  // namespace

Dim parameters_at(const Layer& layer, std::size_t slot, const Tensor& tensor) {
  const std::int64_t elements = tensor.sparse() ? tensor.sparse()->values.count() : tensor.count();
  if (tensor.shape().rank() == 0) return 0;
  if (auto stated = detail::KindAccess::weights_in(layer, slot)) return *std::move(stated);
  if (const auto operands = layer.descriptor().traits().quantized_operands)
    return slot < *operands && tensor.dtype() != DataType::int64 ? elements : 0;
  return holds_weights(tensor.dtype()) ? elements : 0;
}

}  // namespace strata
