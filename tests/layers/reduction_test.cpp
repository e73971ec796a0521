#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Every reduction takes its axes from an attribute, and later from an input", "[reduction]") {
  const std::string x = "float[n, 3, w] x";
  for (const std::string op : {"ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceMax",
                               "ReduceMean", "ReduceMin", "ReduceProd", "ReduceSum", "ReduceSumSquare"}) {
    check_types({
        {11, x, "y = " + op + " <axes = [-1, 0]> (x)", "float[1, 3, 1]"},
        {18, x, "<int64[1] a = {1}> y = " + op + " <keepdims = 0> (x, a)", "float[n, w]"},
    });
  }
  check_types({
      {1, x, "y = ReduceMean <keepdims = 0> (x)", "float[]"},
      {13, x, "<int64[0] a = {}> y = ReduceSum (x, a) y2 = ReduceSum <noop_with_empty_axes = 1> (x, a)",
       "float[1, 1, 1]; float[n, 3, w]"},
      {18, x, "y = ReduceMax <noop_with_empty_axes = 1> (x)", "float[n, 3, w]"},
      {18, x + ", int64[1] a", "y = ReduceMin (x, a) y2 = ReduceMin <keepdims = 0> (x, a)",
       "float[?, ?, ?]; float[?, ?]"},
      {13, x, "y = ArgMax (x) y2 = ArgMin <axis = -1, keepdims = 0> (x)", "int64[1, 3, w]; int64[n, 3]"},
      {26, x, "<int64 a = {-1}> y = CumSum <reverse = 1> (x, a) y2 = CumProd (x, a)",
       "float[n, 3, w]; float[n, 3, w]"},
      {11, x, "y = Softmax (x) y2 = LogSoftmax (x) y3 = Hardmax (x)",
       "float[n, 3, w]; float[n, 3, w]; float[n, 3, w]"},
      {13, "float[n] x", "y = Softmax (x)", "float[n]"},
  });
  check_elements({{13, "float[n, 3] x", "s = Shape (x) y = ReduceProd (s)", "[3 * n]"}});
  check_faults({
      {11, x, "y = ReduceSum <axes = [3]> (x)", "bad-axis: axis 3 is out of range for rank 3"},
      {13, x, "y = Softmax <axis = -4> (x)", "bad-axis: axis -4 is out of range"},
      {18, x, "y = ReduceMean <axes = [0]> (x)", "bad-attribute: axes"},
  });
}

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

TEST_CASE("Losses and optimizers follow their operands", "[training]") {
  const std::string scores = "float[n, 5, d] x, int64[n, d] t";
  const std::string state = "float r, int64 t, float[n] a, float[m, 2] b";
  check_types({
      {13, scores,
       R"(y = NegativeLogLikelihoodLoss (x, t) y2 = NegativeLogLikelihoodLoss <reduction = "none"> (x, t))",
       "float[]; float[n, d]"},
      {13, scores, R"(y, y2 = SoftmaxCrossEntropyLoss <reduction = "sum"> (x, t))",
       "float[]; float[n, 5, d]"},
      {13, state, "y, y2, y3, y4 = ai.onnx.preview.training.Adagrad (r, t, a, b, a, b, a, b)",
       "float[n]; float[m, 2]; float[n]; float[m, 2]"},
      {13, state, "y, y2, y3 = ai.onnx.preview.training.Adam (r, t, b, b, b, b)",
       "float[m, 2]; float[m, 2]; float[m, 2]"},
      {13, state,
       R"(y, y2 = ai.onnx.preview.training.Momentum <alpha = 0.9, beta = 0.1, mode = "nesterov", norm_coefficient = 0.0> (r, t, a, a, a))",
       "float[n]; float[n]"},
      {13, "float[n] a, float b",
       R"(c = Add (a, b) y, y2 = ai.onnx.preview.training.Gradient <xs = ["a", "b"], y = "c"> (a, b))",
       "float[n]; float[]"},
  });
  check_faults({
      {13, scores + ", float[4] w", "y = NegativeLogLikelihoodLoss (x, t, w)",
       "shape-mismatch: must have shape [5]"},
      {13, state, "y, y2 = ai.onnx.preview.training.Adagrad (r, t, a, a)",
       "arity: takes 2 and then 3 for each tensor"},
  });
}

}  // namespace strata::test
