#include "transforms/layout/axis_order.hpp"

#include <algorithm>
#include <numeric>

#include "strata/layers/elementwise.hpp"
#include "strata/layers/operands.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::layout {
namespace {

bool has_stored_data(const Value* value) {
  return value->role() == Role::constant && value->tensor()->has_data() && !value->tensor()->sparse() &&
         is_real(value->dtype());
}

/// Whether it is what a layer that converts each element makes of a constant, or of another such layer.
bool is_converted_weight(const Value* value, int steps_left = 2) {
  const Layer* layer = value->producer();
  const bool converts =
      layer && (layer->as<Dequantize>() || layer->as<Quantize>() || (layer->as<Cast>() && !layer->input(1)));
  return converts && steps_left > 0 &&
         (has_stored_data(layer->input(0)) || is_converted_weight(layer->input(0), steps_left - 1));
}

}  // namespace

Ints order_into(Layout layout, std::size_t rank) {
  Ints order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::rotate(order.begin() + 1, layout == Layout::channels_last ? order.begin() + 2 : order.end() - 1,
              order.end());
  return order;
}

Ints order_out_of(Layout layout, std::size_t rank) {
  return order_into(layout == Layout::channels_last ? Layout::channels_first : Layout::channels_last, rank);
}

bool is_stored(const Value* value) { return has_stored_data(value) || is_converted_weight(value); }

const Value* reordered(Rewriter& r, const Value* value, const Ints& order) {
  if (has_stored_data(value)) return r.constant(transposed(*value->tensor(), order));
  // A layer can be fused with a `Dequantize` only if nothing stands between them.
  const Layer* dequantize = made_by<Dequantize>(value);
  const bool is_quantized_data = dequantize && dequantize->input(1)->shape().count() == 1 &&
                                 is_integer(dequantize->input(0)->dtype()) &&
                                 bit_width(dequantize->input(0)->dtype()) >= 8;
  if (!is_quantized_data && !is_converted_weight(value)) return r.transpose(value, order);
  const Layer& conversion = *value->producer();
  Values inputs{conversion.inputs().begin(), conversion.inputs().end()};
  for (const Value*& input : inputs) {
    if (input && input->shape().rank() == order.size()) input = reordered(r, input, order);
  }
  const auto quantization =
      conversion.as<Quantize>() ? quantization_of_result(conversion) : quantization_of(conversion, 0);
  if (!quantization || !quantization->axis) return r.add(conversion.descriptor(), inputs);
  const std::int64_t axis = std::ranges::find(order, *quantization->axis) - order.begin();
  return r.add(conversion.descriptor().with(conversion.descriptor().traits().axis, axis), inputs);
}

}  // namespace strata::layout
