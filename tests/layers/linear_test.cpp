#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Matrix products broadcast their batches and promote vectors", "[linear]") {
  check_types({
      {13, "float[n, 1, s, 4] a, float[h, 4, t] b", "y = MatMul (a, b)", "float[n, h, s, t]"},
      {13, "float[4] v, float[n, 4, 4] m", "y = MatMul (v, m) y2 = MatMul (m, v) y3 = MatMul (v, v)",
       "float[n, 4]; float[n, 4]; float[]"},
      {13, "float[4, n] a, float[5, 4] b, float[5] c", "y = Gemm <transA = 1, transB = 1> (a, b, c)",
       "float[n, 5]"},
      {6, "float[n, 4] a, float[4, 5] b, float[5] c", "y = Gemm <broadcast = 1> (a, b, c)", "float[n, 5]"},
      {17, "float[n, s, 4] a, float[4, 5] b, float[5] c", "y = com.microsoft.GemmFastGelu (a, b, c)",
       "float[n, s, 5]"},
      {11, "float[n, 3, 3] x", "y = Det (x)", "float[n]"},
      {17, "float[n, s, 4] a, float[n, t, 4] b", "y = com.microsoft.FusedMatMul <transB = 1> (a, b)",
       "float[n, s, t]"},
      {17, "float[n, 4] a, float[4, 5] b", R"(y = com.microsoft.FusedGemm <activation = "Relu"> (a, b))",
       "float[n, 5]"},
  });
  check_requirements({{13, "float[n, k] a, float[4, 5] b", "y = MatMul (a, b)", "k == 4"}});
  check_faults({
      {13, "float[n, 3] a, float[4, 5] b", "y = MatMul (a, b)",
       "shape-mismatch: their inner dims are 3 and 4"},
      {13, "float a, float[4] b", "y = MatMul (a, b)", "shape-mismatch: must have rank at least 1"},
      {13, "float[n, 4] a, float[4, 5] b, float[4] c", "y = Gemm (a, b, c)",
       "shape-mismatch: does not broadcast to [n, 5]"},
      {11, "float[2, 3] x", "y = Det (x)", "shape-mismatch: square matrices"},
  });
}

TEST_CASE("Einsum reads ellipses and implicit outputs", "[linear]") {
  const std::string ab = "float[n, 1, s, 4] a, float[h, 4, t] b";
  check_types({
      {12, ab, R"(y = Einsum <equation = "...ij, ...jk -> ...ik"> (a, b))", "float[n, h, s, t]"},
      {12, "float[s, 4] a, float[4, t] b", R"(y = Einsum <equation = "zj,ja"> (a, b))", "float[t, s]"},
      {12, "float[n, 3, 3] a",
       R"(y = Einsum <equation = "bii->bi"> (a) y2 = Einsum <equation = "bij->"> (a))",
       "float[n, 3]; float[]"},
  });
  check_faults({
      {12, ab, R"(y = Einsum <equation = "abcd->a"> (a, b))",
       "bad-attribute: has 1 operands, but there are 2 inputs"},
      {12, ab, R"(y = Einsum <equation = "ijk->z"> (b))", "bad-attribute: 'z'"},
      {12, ab, R"(y = Einsum <equation = "ij->i"> (b))", "shape-mismatch: must have rank 2"},
  });
}

TEST_CASE("A fused activation keeps each parameter under its name", "[linear]") {
  const std::string ab = "float[n, 4] a, float[4, 5] b";
  const auto gemm = [](const std::string& attributes) {
    return "y = com.microsoft.FusedGemm <" + attributes + "> (a, b)";
  };
  check_layers({
      {17, ab, gemm(R"(activation = "HardSigmoid", activation_alpha = 0.3)"),
       "Gemm(activation=hard_sigmoid, activation_alpha=0.3)"},
      {17, ab, gemm(R"(activation = "HardSigmoid", activation_beta = 0.3)"),
       "Gemm(activation=hard_sigmoid, activation_beta=0.3)"},
      {17, ab, gemm(R"(activation = "Selu", activation_gamma = 2.0)"),
       "Gemm(activation=selu, activation_beta=2)"},
      {17, ab, "y = com.microsoft.GemmFastGelu (a, b)", "MatMul(activation=gelu_tanh)"},
      {17, "float[n, 1, 4] x, float[1, 1, 1] w",
       R"(y = com.microsoft.FusedConv <activation = "Clip", activation_params = [0.0, 6.0]> (x, w))",
       "Convolution(activation=clip, activation_alpha=0, activation_beta=6)"},
  });
  // A later ONNX Runtime may know more of them.
  check_layers({{17, ab, gemm(R"(activation = "Softmax")"),
                 "Opaque(domain=com.microsoft, op_type=FusedGemm, attributes.activation=Softmax)"}});
}

TEST_CASE("ONNX Runtime's own functions of matrices have their shapes", "[linear]") {
  check_types({
      {17, "float[n, 4] a, float[m, 4] b", "y = com.microsoft.CDist (a, b)", "float[n, m]"},
      {17, "float[n, 3, 3] x", "y = com.microsoft.Inverse (x)", "float[n, 3, 3]"},
      {17, "float[4, n] a, float[4, 5] b", "y = com.microsoft.TransposeMatMul <transA = 1> (a, b)",
       "float[n, 5]"},
  });
}

TEST_CASE("From opset 29, Gemm takes a first operand of any rank", "[linear]") {
  check_types({
      {29, "float[n, s, 4] a, float[5, 4] b, float[5] c", "y = Gemm <transB = 1> (a, b, c)",
       "float[n, s, 5]"},
      {29, "float[n, 4, s] a, float[4] v, float[4, 5] b",
       "y = Gemm <transA = 1> (a, b) y2 = Gemm <transA = 1> (v, b)", "float[n, s, 5]; float[5]"},
  });
  check_faults(
      {{28, "float[n, s, 4] a, float[4, 5] b", "y = Gemm (a, b)", "shape-mismatch: must have rank 2"}});
}

TEST_CASE("Each row meets the matrices of the groups that it names", "[linear]") {
  const std::string inputs = "float[m, 4] x, float[3, 5, 4] w, int64[m, 2] g, float[3, 5] b";
  check_types({{29, inputs, "y = GroupedMatMul <transB = 1> (x, w, g, b)", "float[m, 2, 5]"}});
  check_macs({{29, inputs, "y = GroupedMatMul <transB = 1> (x, w, g, b)", "40 * m"}});
  check_faults({{29, inputs, "y = GroupedMatMul (x, w, g)", "shape-mismatch: their inner dims are 4 and 5"}});
}

}  // namespace strata::test
