#include "strata/passes/cost.hpp"

#include "strata/graph/inference.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Case = std::tuple<std::string, std::string, std::string>;

/// The value, and the layers that it lacks.
std::string shown(const Total& total) {
  return to_string(total.value) + (total.left_out.empty() ? "" : " without " + join(total.left_out));
}

Cost cost_of(const std::string& inputs, const std::string& body) {
  const Graph graph = parse_body(23, inputs, body);
  INFO(diagnostics_of(graph));
  REQUIRE(graph.ok());
  return cost(graph);
}

/// A constant of ones.
std::string ones(const std::string& name, const std::string& dtype, const Ints& shape) {
  std::size_t count = 1;
  for (const std::int64_t size : shape) count *= static_cast<std::size_t>(size);
  return text(" {} = Constant <value = {}{} {{}}> () ", name, dtype, shape.empty() ? "" : text("{}", shape),
              join(Ints(count, 1)));
}

}  // namespace

TEST_CASE("MACs are a formula in the input dims", "[cost]") {
  const auto [inputs, body, expected] = GENERATE(values<Case>({
      {"float[n, 4] x", "y = Relu (x)", "0"},
      {"float[n, 3, 8, 8] x, float[4, 3, 3, 3] w", "y = Conv (x, w)", "3888 * n"},
      {"float[1, 4, h] x, float[6, 2, 3] w", "y = Conv <group = 2, pads = [1, 1]> (x, w)", "36 * h"},
      {"float[1, 4, h] x, float[4, 5, 2] w", "y = ConvTranspose <strides = [2]> (x, w)", "40 * h"},
      {"float[1, 1, 3, 3] x, float[1, 1, 2, 2] w, float[1, 8, 2, 2] o", "y = DeformConv (x, w, o)", "16"},
      {"float[n, 2, 3] a, float[3, 5] b", "y = MatMul (a, b)", "30 * n"},
      {"float[3] a, float[n, 3, 5] b", "y = MatMul (a, b)", "15 * n"},
      {"float[3, n] a, float[5, 3] b", "y = Gemm <transA = 1, transB = 1> (a, b)", "15 * n"},
      {"float[n, 2, 3] a, float[n, 3, 5] b", R"(y = Einsum <equation = "...ij,...jk->...ik"> (a, b))",
       "30 * n"},
      {"float[n, 1] a, float[3, 5] b", R"(y = Einsum <equation = "ij, jk"> (a, b))", "15 * n"},
      {"float[n, 3] a", R"(y = Einsum <equation = "ij->ji"> (a))", "0"},
      {"float[t, 2, 3] x, float[1, 20, 3] w, float[1, 20, 5] r", "y = LSTM <hidden_size = 5> (x, w, r)",
       "320 * t"},
      {"float[t, 1, 3] x, float[2, 15, 3] w, float[2, 15, 5] r",
       R"(y = GRU <hidden_size = 5, direction = "bidirectional"> (x, w, r))", "240 * t"},
      {"float[n, 2] x", "y = ai.onnx.ml.LinearRegressor <coefficients = [1.0, 2.0]> (x)", "2 * n"},
  }));
  CAPTURE(body);
  CHECK(shown(cost_of(inputs, body).macs) == expected);
}

TEST_CASE("A quantized or fused layer costs what its plain form does", "[cost]") {
  const auto [inputs, body, expected] = GENERATE(values<Case>({
      {"uint8[n, 3, 8, 8] x, uint8[4, 3, 3, 3] w", "y = ConvInteger (x, w)", "3888 * n"},
      {"uint8[n, 3, 8, 8] x, uint8[4, 3, 3, 3] w, float s, uint8 z",
       "y = QLinearConv (x, s, z, w, s, z, s, z)", "3888 * n"},
      {"uint8[n, 3] a, uint8[3, 5] b, float s, uint8 z", "y = QLinearMatMul (a, s, z, b, s, z, s, z)",
       "15 * n"},
      {"float[n, 3, 8, 8] x, float[4, 3, 3, 3] w",
       R"(y = com.microsoft.FusedConv <activation = "Relu"> (x, w))", "3888 * n"},
      {"float[3, n] a, float[3, 5] b", "y = com.microsoft.FusedMatMul <transA = 1> (a, b)", "15 * n"},
      {"float[n, 32] a, uint8[5, 1, 16] b, float[5] s",
       "y = com.microsoft.MatMulNBits <K = 32, N = 5, bits = 4, block_size = 32> (a, b, s)", "160 * n"},
      // 4 heads, 3 queries and keys of size 8, values of size 2.
      {"float[1, 4, 3, 8] q, float[1, 2, s, 8] k, float[1, 2, s, 2] v", "y = Attention (q, k, v)", "120 * s"},
      {"float[1, 3, 32] q, float[1, s, 32] k, float[1, s, 8] v",
       "y = com.microsoft.MultiHeadAttention <num_heads = 4> (q, k, v)", "120 * s"},
      {"float[1, 4, 3, 8] q, float[1, 2, 3, 8] k, float[1, 2, 3, 2] v, float[1, 2, p, 8] pk, float[1, 2, p, "
       "2] pv",
       R"(y, nk, nv = Attention (q, k, v, "", pk, pv))", "120 * p + 360"},
      {"float[1, 3, 32] q, float[1, 3, 16] k, float[1, 2, p, 8] c, int32[1] l, int32 t",
       "y, nk, nv = com.microsoft.GroupQueryAttention <num_heads = 4, kv_num_heads = 2> (q, k, k, c, c, l, "
       "t)",
       "192 * p + 576"},
      {"float[n, 3, 8] x, float[8, 24] w, float[24] b",
       "y = com.microsoft.Attention <num_heads = 2> (x, w, b)", "720 * n"},
      {"float[n, 4] x, float[n, 8] r, float[8, 6, 4] up, float[8, 4, 6] down",
       R"(y = com.microsoft.MoE <k = 2> (x, r, up, "", down))", "96 * n"},
  }));
  CAPTURE(body);
  CHECK(shown(cost_of(inputs, body).macs) == expected);
}

TEST_CASE("Subgraphs count as often as they run, and what is not known is named", "[cost]") {
  const std::string branches =
      "<then_branch = a () => (p) { p = MatMul (x, w) }, else_branch = b () => (q) { t = MatMul (x, w) q = "
      "MatMul (t, w) }>";
  const std::string loop =
      "<body = b (int64 i, bool go, s) => (on, next) { on = Identity (go) next = MatMul (s, w) }>";
  const auto [body, expected] = GENERATE_COPY(table<std::string, std::string>({
      {"y = If (c) " + branches, "18 * n"},
      {ones("yes", "bool", {}) + "y = If (yes) " + branches, "9 * n"},
      {R"(five = Constant <value_int = 5> () y = Loop (five, "", x) )" + loop, "45 * n"},
      {R"(y = Loop (m, "", x) )" + loop, "0 without y (Loop)"},
      {"y = Scan (x) <num_scan_inputs = 1, body = b (row) => (r) { r = MatMul (row, w) }>", "9 * n"},
      {"t = MatMul (x, w) y = custom.Thing (t)", "9 * n without y (Thing)"},
      {"t = Compress <axis = 0> (x, mask) y = MatMul (t, w)", "0 without y (MatMul)"},
      {R"(y = Einsum <equation = "ij,jk,kl->il"> (x, w, w))", "0 without y (Einsum)"},
  }));
  CAPTURE(body);
  CHECK(shown(cost_of("float[n, 3] x, float[3, 3] w, bool c, int64 m, bool[n] mask", body).macs) == expected);
}

TEST_CASE("Parameters are weights, and weight bytes are all constants", "[cost]") {
  const auto [body, parameters, bytes] = GENERATE(table<std::string, int, int>({
      {ones("w", "float", {32, 2}) + "y = MatMul (x, w)", 64, 256},
      {ones("w", "float", {32}) + "t = Add (x, w) y = Mul (t, w)", 32, 128},
      {ones("w", "float", {32}) + "y = Relu (x)", 0, 128},
      {ones("e", "float", {}) + ones("a", "int64", {1}) + "t = Add (x, e) y = Unsqueeze (t, a)", 0, 12},
      {ones("q", "int8", {32, 2}) + ones("s", "float", {2}) + "w = DequantizeLinear (q, s) y = MatMul (x, w)",
       64, 72},
      {ones("q", "uint8", {2, 1, 16}) + ones("s", "float", {2}) +
           "y = com.microsoft.MatMulNBits <K = 32, N = 2, bits = 4, block_size = 32> (x, q, s)",
       64, 40},
      {"y = If (c) <then_branch = a () => (p) {" + ones("w", "float", {32}) +
           "p = Add (x, w) }, else_branch = b () => (q) { q = Relu (x) }>",
       32, 128},
  }));
  CAPTURE(body);
  const Cost found = cost_of("float[n, 32] x, bool c", body);
  CHECK(shown(found.parameters) == std::to_string(parameters));
  CHECK(shown(found.weight_bytes) == std::to_string(bytes));
}

TEST_CASE("A value takes memory from the layer that makes it to the last that reads it", "[cost]") {
  const auto [inputs, body, expected] = GENERATE(values<Case>({
      {"float[n] x", "a = Relu (x) b = Relu (a) y = Relu (b)", "8 * n"},
      {"float[n] x", "a = Relu (x) b = Relu (a) y = Add (x, b)", "12 * n"},
      {"float[n] x", "a = Add (x, x) y = Cast <to = 11> (a)", "12 * n"},
      {"float[n] x", "unused = Relu (x) y = Relu (x)", "8 * n"},
      {"float[2] x", ones("w", "float", {2}) + "v = Neg (w) y = Add (x, v)", "16"},
      {"float[2] x, bool c",
       "y = If (c) <then_branch = a () => (p) { t = Relu (x) p = Relu (t) }, else_branch = b () => (q) { q = "
       "Neg (x) }>",
       "25"},
      {"float[n] x", "y = NonZero (x)", "4 * n without y (NonZero)"},
  }));
  CAPTURE(body);
  CHECK(shown(cost_of(inputs, body).peak_activation_bytes) == expected);
}

TEST_CASE("A faulty layer or an overflow leaves a total incomplete", "[cost]") {
  const auto [inputs, body] = GENERATE(table<std::string, std::string>({
      {"float[2, 3] x", "y = MatMul (x, x)"},
      {"float[2, 3] x", "y = Conv (x)"},
      {"float[2000000000, 2000000000] x", "y = MatMul (x, x)"},
  }));
  CHECK_FALSE(cost(parse_body(23, inputs, body)).macs.is_complete());
}

TEST_CASE("The value that fills a tensor is no parameter", "[cost]") {
  CHECK(shown(cost_of("int64[2] s", "y = ConstantOfShape <value = float[1] {2}> (s)").parameters) == "0");
}

struct Mystery {
  static constexpr std::string_view kind = "Mystery";
  static void infer(Inference& in) { in.set_output(0, in.type(0)); }
  STRATA_FIELDS();
};

TEST_CASE("A kind of layer that is not built in leaves the MACs incomplete", "[cost]") {
  Graph graph;
  graph.add(Mystery{}, {graph.add_input("x", {DataType::float32, {4}})}, "y");
  REQUIRE(graph.infer());
  CHECK(shown(cost(graph).macs) == "0 without y (Mystery)");
}

TEST_CASE("Rarer products have their formulas too", "[cost]") {
  const auto [inputs, body, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"float[n, 4] a, float[5, 4] b", "y = com.microsoft.CDist (a, b)", "20 * n"},
      {"float[1, 8, n] x, float[8, 1, 3] w", "y, s = com.microsoft.CausalConvWithState (x, w)", "24 * n"},
      {"float[1, n, 8] q, float[1, n, 8] k, float[1, n, 6] v",
       R"(y, s = com.microsoft.LinearAttention <q_num_heads = 2, kv_num_heads = 2, update_rule = "linear"> (q, k, v))",
       "48 * n"},
      {"float[1, 2, n, 4] q, float[1, 2, 7, 4] k, float[1, 2, 7, 3] v",
       "y = ai.onnx.preview.FlexAttention (q, k, v)", "98 * n"},
      {"float[n, 2] x",
       "y = ai.onnx.ml.SVMRegressor <n_supports = 2, support_vectors = [1.0, 2.0, 3.0, 4.0], coefficients = "
       "[1.0, 2.0], rho = [0.0]> (x)",
       "6 * n"},
      {"float[n, 8] x, float[n, 3] r, uint8[3, 16, 4] u, float[3, 16] us, uint8[3, 8, 8] d, float[3, 8] ds",
       R"(y = com.microsoft.QMoE <k = 2> (x, r, u, us, "", d, ds))", "512 * n"},
  }));
  CAPTURE(body);
  CHECK(shown(cost_of(inputs, body).macs) == expected);
}

}  // namespace strata::test
