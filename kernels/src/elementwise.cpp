#include <cmath>
#include <limits>

#include "evaluators.hpp"

namespace strata::kernels {
namespace {

Result unary_layer(const Site& at) { return unary(at.as<Unary>(), at.operand()); }
Result cast_layer(const Site& at) { return cast(at.operand(), at.dtype()); }
Result where_layer(const Site& at) { return chosen(at.operand(), at.operand(1), at.operand(2)); }

Result binary_layer(const Site& at) {
  const auto [op, align_axis] = at.as<Binary>();
  return align_axis ? std::nullopt : binary(op, at.operand(), at.operand(1));
}

Result variadic_layer(const Site& at) {
  const VariadicOp op = at.as<Variadic>().op;
  const BinaryOp pairwise = op == VariadicOp::min   ? BinaryOp::min
                            : op == VariadicOp::max ? BinaryOp::max
                                                    : BinaryOp::add;
  const std::size_t count = at.layer.inputs().size();
  Result result = at.operand();
  for (std::size_t slot = 1; result && slot < count; ++slot)
    result = binary(pairwise, *result, at.operand(slot));
  if (!result || op != VariadicOp::mean) return result;
  if (!is_floating(at.dtype())) return std::nullopt;
  return *result * tensor_of(at.dtype(), Shape::scalar(), std::vector{1 / static_cast<double>(count)});
}

/// A bound that is omitted is the dtype's last finite number.
Result clip_layer(const Site& at) {
  Result result = at.operand();
  for (const auto& [slot, op, sign] :
       {std::tuple{1U, BinaryOp::max, -1.0}, std::tuple{2U, BinaryOp::min, 1.0}}) {
    if (!result || (at.has(slot) && extremes(at.operand(slot)).has_nan)) return std::nullopt;
    if (at.has(slot)) {
      result = binary(op, *result, reshaped(at.operand(slot), Shape::scalar()));
    } else if (!is_finite(*result)) {
      // Runtimes that compute 16-bit floats in 32 bits keep the infinity.
      if (bit_width(at.dtype()) < 32) return std::nullopt;
      const double largest = at.dtype() == DataType::float32 ? std::numeric_limits<float>::max()
                                                             : std::numeric_limits<double>::max();
      result = binary(op, *result, Tensor::scalar(sign * largest));
    }
  }
  return result;
}

}  // namespace

Evaluators elementwise_evaluators() {
  return {
      {Unary::kind, unary_layer}, {Binary::kind, binary_layer}, {Variadic::kind, variadic_layer},
      {Where::kind, where_layer}, {Clip::kind, clip_layer},     {Cast::kind, cast_layer},
  };
}

}  // namespace strata::kernels
