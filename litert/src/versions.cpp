#include "versions.hpp"

#include <algorithm>

namespace strata::litert {
namespace {

/// The greatest of the versions whose condition holds, or 1.
int newest(std::initializer_list<std::pair<bool, int>> changes) {
  int version = 1;
  for (const auto& [applies, since] : changes) version = applies ? std::max(version, since) : version;
  return version;
}

}  // namespace

int least_version(schema::BuiltinOperator op, const schema::OperatorT& call,
                  const schema::SubGraphT& subgraph) {
  using enum schema::BuiltinOperator;
  using Of = schema::TensorType;
  const auto tensor = [&](std::int32_t id) -> const schema::TensorT& {
    return *subgraph.tensors.at(static_cast<std::size_t>(id));
  };
  const auto input = [&](std::size_t slot) -> const schema::TensorT& { return tensor(call.inputs.at(slot)); };
  const schema::TensorT& data = input(op == SPLIT || op == TRANSPOSE_CONV ? 1 : 0);
  const schema::TensorT& result = tensor(call.outputs.front());
  const schema::BuiltinOptionsUnion& options = call.builtin_options;
  const auto is = [&](schema::TensorType type) { return data.type == type; };
  const auto casts = [&](schema::TensorType type) { return is(type) || result.type == type; };
  const auto scale = [](const schema::TensorT& codes) { return codes.quantization->scale.front(); };
  const std::size_t rank = result.shape.size();
  const bool broadcasts_five_axes = rank > 4 && call.inputs.size() == 2 && data.shape != input(1).shape;

  switch (op) {
    case ABS: return newest({{is(Of::INT32), 5}});
    case ADD: return newest({{is(Of::INT8), 2}, {is(Of::INT64), 4}});
    case BROADCAST_TO: return is(Of::INT8) ? 3 : 2;
    case CAST:
      return newest({{casts(Of::UINT32), 2},
                     {casts(Of::INT8), 3},
                     {casts(Of::UINT16), 4},
                     {casts(Of::FLOAT16) || casts(Of::FLOAT64), 5}});
    case CONV_2D: return newest({{is(Of::INT8), 3}, {data.shape.back() != input(1).shape.back(), 6}});
    case DEPTHWISE_CONV_2D: {
      const auto& window = *options.AsDepthwiseConv2DOptions();
      return newest({{window.dilation_h_factor * window.dilation_w_factor != 1, 2}, {is(Of::INT8), 3}});
    }
    case DEQUANTIZE:
      return newest({{is(Of::INT8), 2},
                     {is(Of::FLOAT16), 3},
                     {is(Of::INT8) && data.quantization->scale.size() > 1, 5},
                     {is(Of::INT4), 6}});
    case DIV: return newest({{broadcasts_five_axes, 2}});
    case FULLY_CONNECTED:
      return newest({{is(Of::INT8), 4}, {options.AsFullyConnectedOptions()->keep_num_dims, 5}});
    case GATHER: return newest({{is(Of::INT8), 2}, {is(Of::BOOL), 3}});
    case GELU:
    case RELU: return newest({{is(Of::INT8) || is(Of::UINT8), 2}});
    case MAXIMUM:
    case MINIMUM: return newest({{is(Of::INT8), 2}, {broadcasts_five_axes, 3}});
    case MUL:
      return newest({{is(Of::INT8), 2},
                     {data.quantization && scale(data) * scale(input(1)) >= scale(result), 3},
                     {is(Of::INT64), 5}});
    case PAD:
    case PADV2: return newest({{is(Of::INT8), 2}, {rank > 4, 4}});
    case RESIZE_BILINEAR:
      return newest({{is(Of::INT8), 2}, {options.AsResizeBilinearOptions()->half_pixel_centers, 3}});
    case RESIZE_NEAREST_NEIGHBOR:
      return newest({{is(Of::INT8), 2}, {options.AsResizeNearestNeighborOptions()->half_pixel_centers, 3}});
    case SIGN: return newest({{is(Of::INT32), 2}});
    case SLICE: return newest({{is(Of::INT8), 2}, {rank > 4, 5}});
    case SPLIT: return newest({{is(Of::INT8), 2}, {is(Of::INT32), 3}});
    case STRIDED_SLICE: return newest({{is(Of::INT8), 2}, {is(Of::BOOL), 3}, {rank > 4, 4}});
    case SUB: return newest({{is(Of::INT8), 2}, {broadcasts_five_axes, 3}, {is(Of::INT64), 4}});
    case TILE: return newest({{is(Of::INT8), 3}});
    case TRANSPOSE: return newest({{is(Of::INT8), 2}, {is(Of::BOOL), 3}, {rank > 4, 4}, {rank > 5, 6}});
    case TRANSPOSE_CONV: return newest({{is(Of::INT8), 2}, {call.inputs.size() == 4, 3}});
    // These took int8 from the start.
    case HARD_SWISH:
    case LEAKY_RELU:
    case QUANTIZE:
    case RESHAPE: return 1;
    default: return newest({{is(Of::INT8), 2}});
  }
}

}  // namespace strata::litert
