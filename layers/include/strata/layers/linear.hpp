#pragma once

#include "strata/graph/descriptor.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata {

/// NumPy's matrix product, times `alpha`. Inputs: a, b, [bias].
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
};

/// `alpha * a @ b + beta * c`, for matrices. Inputs: a, b, [c].
struct Gemm {
  float alpha = 1;
  float beta = 1;
  bool transpose_a = false;
  bool transpose_b = false;
  FusedActivation fused{};
  STRATA_LAYER(Gemm, alpha, beta, transpose_a, transpose_b, fused);
};

struct Einsum {
  std::string equation{};
  STRATA_LAYER(Einsum, equation);
};

STRATA_ENUM(MatrixOp, determinant, inverse);

/// A function of each square matrix in the last two axes.
struct MatrixFunction {
  MatrixOp op{};
  STRATA_LAYER(MatrixFunction, op);
};

/// The distance of each row of a from each row of b. Inputs: a, b.
struct PairwiseDistance {
  std::string metric = "sqeuclidean";
  STRATA_LAYER(PairwiseDistance, metric);
};

}  // namespace strata
