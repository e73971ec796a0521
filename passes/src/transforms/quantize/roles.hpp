#pragma once

// Which constants are weights. No name tells, but who reads one, and what becomes of the result.

#include "strata/layers/elementwise.hpp"
#include "strata/passes/rewriter.hpp"

namespace strata::quantizing {

/// A constant of floats that a layer reads as a weight, perhaps through a `Cast` or a `Transpose`.
struct Weight {
  std::size_t slot;
  std::string name;
  /// As it is stored. The axes below are its own.
  Tensor tensor;
  /// Of the layer's operand.
  DataType dtype;
  /// The layer reads the matrix with its two axes swapped.
  bool is_transposed;
  /// The axis that the layer sums over; of a table, that of each row.
  std::size_t depth_axis;
  /// The axis with a place for each channel of the result, or for each row of a table.
  std::size_t channel_axis;

  [[nodiscard]] std::int64_t size(std::size_t axis) const { return *tensor.shape()[axis].constant(); }
};

[[nodiscard]] bool applies(const Layer& layer, std::initializer_list<UnaryOp> ops);
[[nodiscard]] bool applies(const Layer& layer, std::initializer_list<BinaryOp> ops);
[[nodiscard]] bool is_convolution(const Layer& layer);
[[nodiscard]] bool is_matrix_product(const Layer& layer);
[[nodiscard]] inline bool is_product(const Layer& layer) {
  return is_convolution(layer) || is_matrix_product(layer);
}

/// The weights of a product, a recurrent layer or an embedding that reads `inputs`. Throws a `Decline` for a
/// constant that only looks like one, and a `Fault` for one whose data is absent.
[[nodiscard]] std::vector<Weight> weights_of(const Layer& layer, std::span<const Value* const> inputs);
/// The same for the layer's own inputs, and none in place of a `Decline`.
[[nodiscard]] std::vector<Weight> true_weights_of(const Layer& layer);

/// Whether the value reaches a `Softmax` by nothing but sums, choices and views, as masked scores do.
[[nodiscard]] bool reaches_softmax(const Value& value);
/// The same for a `LayerNorm` that passes the test, as the residual stream of a transformer does.
[[nodiscard]] bool reaches_norm(const Value& value, const std::function<bool(const Layer&)>& is_wanted);
/// Whether the value, or a sum or root of it, becomes a divisor or the operand of a logarithm.
[[nodiscard]] bool reaches_pole(const Value& value);

}  // namespace strata::quantizing
