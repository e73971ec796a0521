#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata {

/// `fused(alpha * a @ b + bias + residual)`, with NumPy's matrix product.
struct MatMul {
  float alpha = 1;
  /// Swaps the operand's last two axes first.
  bool transpose_a = false;
  bool transpose_b = false;
  /// Before that, moves the operand's first axis to just before its last.
  bool transpose_batch_a = false;
  bool transpose_batch_b = false;
  FusedActivation fused{};
  STRATA_LAYER(MatMul, alpha, transpose_a, transpose_b, transpose_batch_a, transpose_batch_b, fused);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "a, b, [bias], [residual]"}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] Dim scaled_channels(const Inference& in, std::size_t slot) const;
};

/// `fused(alpha * a @ b + beta * c + residual)`, for matrices.
struct Gemm {
  float alpha = 1;
  float beta = 1;
  bool transpose_a = false;
  bool transpose_b = false;
  FusedActivation fused{};
  /// a may have any rank, and the result keeps all its axes but the inner one. For a matrix it changes
  /// nothing.
  bool any_rank = false;
  STRATA_LAYER(Gemm, alpha, beta, transpose_a, transpose_b, fused, any_rank);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "a, b, [c], [residual]"}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
  [[nodiscard]] Dim scaled_channels(const Inference& in, std::size_t slot) const;
};

/// `result[row, i] = data[row] @ weights[g] + bias[g]`, where g is `groups[row, i]`.
struct GroupedMatMul {
  bool transpose_weights = false;
  STRATA_LAYER(GroupedMatMul, transpose_weights);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "data, weights, groups, [bias]"}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

/// NumPy's `einsum`: the product of the operands, summed over each letter that the result lacks.
struct Einsum {
  std::string equation{};
  STRATA_LAYER(Einsum, equation);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "first, others..."}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

STRATA_ENUM(MatrixOp, determinant, inverse);

/// A function of each square matrix in the last two axes.
struct MatrixFunction {
  MatrixOp op{};
  STRATA_LAYER(MatrixFunction, op);
  [[nodiscard]] LayerTraits traits() const { return {.operation = &op}; }
};

/// The distance of each row of a from each row of b.
struct PairwiseDistance {
  std::string metric = "sqeuclidean";
  STRATA_LAYER(PairwiseDistance, metric);
  [[nodiscard]] LayerTraits traits() const { return {.inputs = "a, b"}; }
  [[nodiscard]] Dim macs(const Layer& layer) const;
};

}  // namespace strata
