#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/resampling.hpp"

namespace strata {

// Layers on tensors whose elements lie in the order that a kernel wants, and not in that of their shape.

// ONNX Runtime's NCHWc order: the shape is NCHW, but each block of channels lies innermost. The size of a
// block depends on the processor, and the channels are padded to a multiple of it.

/// Puts an image into NCHWc order or, with `channels`, takes that many out of it.
struct ReorderChannels {
  /// That of the plain image.
  Layout layout = Layout::channels_first;
  std::optional<std::int64_t> channels{};
  STRATA_LAYER(ReorderChannels, layout, channels);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// `Convolution` in NCHWc order. Data with fewer channels than a block is plain.
struct TiledConvolution {
  Convolution operation{};
  STRATA_LAYER(TiledConvolution, operation);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = operation.traits().inputs, .window = &operation.window};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const { return operation.macs(layer); }
  [[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer) const {
    return operation.explicit_window(layer);
  }
};

/// `Pooling` in NCHWc order.
struct TiledPooling {
  Pooling operation{};
  STRATA_LAYER(TiledPooling, operation);
  [[nodiscard]] LayerTraits traits() const {
    return {.operation = &operation.op, .window = &operation.window};
  }
  [[nodiscard]] std::optional<ExplicitWindow> explicit_window(const Layer& layer) const {
    return operation.explicit_window(layer);
  }
};

/// `Resize` in NCHWc order, by a whole factor for each axis.
struct TiledUpsample {
  Ints scales{};
  Interpolation mode = Interpolation::nearest;
  CoordinateMode coordinates = CoordinateMode::asymmetric;
  STRATA_LAYER(TiledUpsample, scales, mode, coordinates);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

// Matrices of int8 with a scale and no zero point, in an order that is numbered as `cublasLtOrder_t`: 1 is
// plain.

/// `round(data / scale)` if `to` is int8, else `data * scale`.
struct OrderedCast {
  DataType to = DataType::int8;
  std::int64_t input_order = 1;
  std::int64_t output_order = 1;
  STRATA_LAYER(OrderedCast, to, input_order, output_order);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, scale", .quantized_operands = 1}; }
};

/// `a @ b + bias + c`, on the numbers that the operands stand for.
struct OrderedMatMul {
  std::int64_t input_order = 1;
  std::int64_t weight_order = 1;
  std::int64_t output_order = 1;
  STRATA_LAYER(OrderedMatMul, input_order, weight_order, output_order);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs = "a, a scale, b, b scale, result scale, [bias], [c], [c scale]"};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// `ProjectedAttention` with a matrix and a bias each for query, key and value. Inputs are in ONNX Runtime's
/// order.
struct OrderedAttention {
  std::int64_t heads = 1;
  Ints hidden_sizes{};
  bool causal = false;
  std::int64_t input_order = 1;
  std::int64_t weight_order = 1;
  std::int64_t output_order = 1;
  STRATA_LAYER(OrderedAttention, heads, hidden_sizes, causal, input_order, weight_order, output_order);
  [[nodiscard]] LayerTraits traits() const {
    return {.inputs =
                "data, data scale, query scale, key scale, value scale, query weights, key weights, value "
                "weights, others..."};
  }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

}  // namespace strata
