#include "builders/builders.hpp"

namespace strata::parser {

MatMul parse_fused_mat_mul(Node& node) {
  return {.alpha = node.get<float>("alpha"),
          .transpose_a = node.get<bool>("transA"),
          .transpose_b = node.get<bool>("transB"),
          .transpose_batch_a = node.find<bool>("transBatchA").value_or(false),
          .transpose_batch_b = node.find<bool>("transBatchB").value_or(false)};
}

MatMul parse_gemm_fast_gelu(Node& /*node*/) { return {.fused = {Activation::gelu_tanh}}; }

Gemm parse_gemm(Node& node) {
  return {.alpha = node.get<float>("alpha"),
          .beta = node.find<float>("beta").value_or(1),
          .transpose_a = node.get<bool>("transA"),
          .transpose_b = node.get<bool>("transB"),
          .fused = parse_fused_activation(node)};
}

Einsum parse_einsum(Node& node) { return {node.get<std::string>("equation")}; }
PairwiseDistance parse_cdist(Node& node) { return {node.get<std::string>("metric")}; }

}  // namespace strata::parser
