#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_mat_mul(Binder& op, MatMul& layer) {
  op.attribute("alpha", layer.alpha);
  op.attribute("transA", layer.transpose_a, OtherNumbers::are_true);
  op.attribute("transB", layer.transpose_b, OtherNumbers::are_true);
  op.attribute("transBatchA", layer.transpose_batch_a, OtherNumbers::are_true);
  op.attribute("transBatchB", layer.transpose_batch_b, OtherNumbers::are_true);
}

void bind_gemm_fast_gelu(Binder& op, MatMul& layer) {
  op.implies(layer.fused.activation, Activation::gelu_tanh);
}

void bind_standard_gemm(Binder& op, Gemm& layer) {
  bind_gemm(op, layer);
  op.implies(layer.any_rank, op.opset() >= 29);
}

void bind_grouped_mat_mul(Binder& op, GroupedMatMul& layer) {
  op.attribute("transB", layer.transpose_weights, OtherNumbers::are_true);
}

void bind_einsum(Binder& op, Einsum& layer) { op.attribute("equation", layer.equation); }
void bind_cdist(Binder& op, PairwiseDistance& layer) { op.attribute("metric", layer.metric); }

}  // namespace

void bind_gemm(Binder& op, Gemm& layer) {
  op.attribute("alpha", layer.alpha);
  op.attribute("beta", layer.beta);
  op.attribute("transA", layer.transpose_a, OtherNumbers::are_true);
  op.attribute("transB", layer.transpose_b, OtherNumbers::are_true);
  bind_fused_activation(op, layer.fused);
  bool broadcasts = true;  // Before opset 7, it had to be asked for.
  op.attribute("broadcast", broadcasts, OtherNumbers::are_true);
}

std::span<const Row> linear_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_mat_mul>("MatMul"),
      row<bind_mat_mul>("FusedMatMul", runtime),
      row<bind_mat_mul>("TransposeMatMul", runtime),
      row<bind_gemm_fast_gelu>("GemmFastGelu", runtime),
      row<bind_standard_gemm>("Gemm"),
      row<bind_gemm>("FusedGemm", runtime),
      row<bind_grouped_mat_mul>("GroupedMatMul"),
      row<bind_einsum>("Einsum"),
      row<fixed<&MatrixFunction::op, MatrixOp::determinant>>("Det"),
      row<fixed<&MatrixFunction::op, MatrixOp::inverse>>("Inverse", runtime),
      row<bind_cdist>("CDist", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
