// Operators and dtypes from before and after the opsets that Strata knows.

#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/cases.hpp"
#include "support/messages.hpp"

namespace strata::test {

using Catch::Matchers::ContainsSubstring, Catch::Matchers::StartsWith;

TEST_CASE("Operators that ONNX withdrew or took up later have layers", "[versions]") {
  const std::string x = "float[n, 3, h, 8] x";
  check_layers({
      {9, x, "a = Affine <alpha = 2.0, beta = 3.0> (x) y = Scale <scale = 4.0> (a)",
       "Unary(op=affine, alpha=2, beta=3) Unary(op=affine, alpha=4)"},
      {9, x,
       "a = ScaledTanh <alpha = 2.0, beta = 3.0> (x) y = ParametricSoftplus <alpha = 4.0, beta = 5.0> (a)",
       "Unary(op=scaled_tanh, alpha=2, beta=3) Unary(op=parametric_softplus, alpha=4, beta=5)"},
      {8, x, "y = ImageScaler <scale = 0.5, bias = [1.0, 2.0, 3.0]> (x)",
       "ImageScaler(scale=0.5, bias=[1, 2, 3])"},
      {8, x,
       "a = ThresholdedRelu (x) y = MeanVarianceNormalization <across_channels = 1, normalize_variance = 0> "
       "(a)",
       "Unary(op=thresholded_relu, alpha=1) MeanVarianceNorm(axes=[0, 1, 2, 3], centers_only=true)"},
      {21, x, "a = MemcpyToHost (x) y = MemcpyFromHost (a)", "Identity Identity"},
  });
  check_types({
      {9, x, "y = Crop <border = [1, 2, 3, 4]> (x) y2 = Crop <border = [1, 2, 0, 0], scale = [5, 6]> (x)",
       "float[n, 3, h - 6, 4]; float[n, 3, 5, 6]"},
      {9, x, "<int64[1] a = {1}, int64[1] b = {3}> y = DynamicSlice (x, a, b, b)", "float[n, 3, h, 2]"},
      {9, x,
       "<int64 a = {2}, int32 at = {-1}> s = Size (x) y = com.microsoft.Range (a, s) y2 = "
       "com.microsoft.ExpandDims (x, at)",
       "int64[24 * h * n - 2]; float[n, 3, h, 8, 1]"},
      {9, "float[n, 3] x, int32[k, 1] i",
       "<int64[1, 4] p = {0, 1, 2, 3}> y = com.microsoft.Pad (x, p) y2 = com.microsoft.GatherND (x, i)",
       "float[n + 2, 7]; float[k, 3]"},
      {9, "float[n] x", "y, y2, y3 = com.microsoft.Unique (x)", "float[?]; int64[n]; int64[?]"},
      {9, x, "y = com.microsoft.UnfoldTensor <dim = 2, size = 3, step = 2> (x)",
       "float[n, 3, (h - 1) // 2, 8, 3]"},
      {9, "float[1, r, c] x", "y = com.microsoft.DynamicTimeWarping (x)", "int32[2, ?]"},
  });
  check_faults({
      {9, x, "y = Crop <border = [5, 0, 4, 0]> (x)", "shape-mismatch: leaves too little of axis 3"},
      {9, x, "y = ImageScaler <bias = [1.0]> (x)", "shape-mismatch: bias has 1 entries"},
      {9, x, "y = ScaledTanh (x)", "bad-attribute: alpha and beta"},
  });
  CHECK_THAT(diagnostics_of(parse_body(10, x, "y = Affine (x)")), StartsWith("warning[deprecated-operator]"));
}

TEST_CASE("What the newest opsets add is held by layers", "[versions]") {
  const std::string x = "float[n, 2, 4, 4] x";
  check_layers({
      {29, x, "a = Log1p (x) b = Expm1 (a) y = LogCumSumExp <axis = -1> (b)",
       "Unary(op=log1p) Unary(op=expm1) Cumulative(op=log_sum_exp)"},
      {28, x, R"(y = SpaceToDepth <blocksize = 2, mode = "CRD"> (x))", "SpaceToDepth(block=2, order=crd)"},
      {29, x, "y = MeanVarianceNormalization <epsilon = 0.5> (x)", "MeanVarianceNorm(epsilon=0.5)"},
      {17, "int64 n", "y = HammingWindow (n)", "Taper(form=hamming)"},
      {29, "int64 n", "y = HammingWindow (n)", "Taper(form=hamming, alpha=0.54, beta=0.46)"},
  });
}

TEST_CASE("What a later opset or runtime may have makes a node opaque; in a known opset it is an error",
          "[versions]") {
  const auto [body, unknown, code] = GENERATE(table<std::string, std::string, std::string>({
      {"y = Relu <slope = 1> (x)", "the attribute slope of Relu", "bad-attribute"},
      {"y = Relu (x, x)", "input 1 of Relu", "arity"},
      {"y, z = Relu (x)", "output 1 of Relu", "arity"},
      {"y = Sqrt (i)", "Sqrt for an input of dtype int32", "dtype-mismatch"},
      {"y = Cast <to = 99> (x)", "the dtype 99 of Cast", "bad-attribute"},
      {R"(y = Gelu <approximate = "fast"> (x))", "the approximate 'fast' of Gelu", "bad-attribute"},
      {"y = com.microsoft.Gelu (x, x)", "input 1 of Gelu", ""},
      {"a = com.microsoft.Gelu (x) y = com.microsoft.Gelu (i)", "Gelu for an input of dtype int32", ""},
      {R"(y = com.microsoft.GatedRMSNorm <activation = "tanh"> (x, x, x))",
       "the activation 'tanh' of GatedRMSNorm", ""},
  }));
  CAPTURE(body);
  const std::string inputs = "float[4] x, int32[4] i";
  const Graph open = parse_body(code.empty() ? 21 : 99, inputs, body);
  CHECK(open.ok());
  CHECK_THAT(diagnostics_of(open), ContainsSubstring("does not know " + unknown));
  for (const Layer* layer : open.layers()) CHECK((layer->kind() == "Opaque") == (layer->name() == "y"));
  if (!code.empty()) CHECK_THAT(diagnostics_of(parse_body(21, inputs, body)), StartsWith("error[" + code));
}

TEST_CASE("Inputs that disagree are an error in any opset", "[versions]") {
  CHECK_FALSE(parse_body(99, "float[4] x, int32[4] i", "y = Add (x, i)").ok());
}

TEST_CASE("A model from a later ONNX may hold dtypes that Strata does not know", "[versions]") {
  onnx::ModelProto model = message_of(
      "model (float[2] x) => (float[2] y, z) <float[2] w = {1, 2}> {y = Identity (w) z = Neg (x)}");
  model.mutable_graph()->mutable_initializer(0)->set_data_type(99);
  model.mutable_graph()->mutable_output(0)->mutable_type()->mutable_tensor_type()->set_elem_type(99);
  CHECK_FALSE(parse_serialized(model.SerializeAsString()).ok());
  model.set_ir_version(99);
  const Graph graph = parse_serialized(model.SerializeAsString());
  CHECK(type_of(graph, "z") == "float[2]");
  CHECK(graph.value("y").dtype() == DataType::undefined);
}

}  // namespace strata::test
