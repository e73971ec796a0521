#include "strata/graph/text.hpp"
#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Functions of one tensor keep its type", "[elementwise]") {
  for (const std::string op : {"Abs",
                               "Acos",
                               "Acosh",
                               "Asin",
                               "Asinh",
                               "Atan",
                               "Atanh",
                               "Ceil",
                               "Celu",
                               "Cos",
                               "Cosh",
                               "Elu",
                               "Erf",
                               "Exp",
                               "Floor",
                               "Gelu",
                               "HardSigmoid",
                               "HardSwish",
                               "Identity",
                               "LeakyRelu",
                               "Log",
                               "Mish",
                               "Neg",
                               "Reciprocal",
                               "Relu",
                               "Round",
                               "Selu",
                               "Shrink",
                               "Sigmoid",
                               "Sign",
                               "Sin",
                               "Sinh",
                               "Softplus",
                               "Softsign",
                               "Sqrt",
                               "Swish",
                               "Tan",
                               "Tanh",
                               "ThresholdedRelu",
                               "com.microsoft.Gelu",
                               "com.microsoft.FastGelu",
                               "com.microsoft.QuickGelu"})
    check_types({{24, "float[n, 3] x", "y = " + op + " (x)", "float[n, 3]"}});
  check_types({
      {1, "float[n] x", "y = Relu <consumed_inputs = [0]> (x)", "float[n]"},
      {20, "double[n] x", "y = IsNaN (x) y2 = IsInf <detect_negative = 0> (x) y3 = Not (y)",
       "bool[n]; bool[n]; bool[n]"},
      {18, "uint8[n] x", "y = BitwiseNot (x)", "uint8[n]"},
      {13, "float[] x", "y = Relu (x)", "float[...]"},
  });
  check_faults({
      {13, "int32[n] x", "y = Relu (x)", "dtype-mismatch: in this opset"},
      {20, "float[n] x", R"(y = Gelu <approximate = "fast"> (x))", "bad-attribute: 'fast'"},
  });
}

TEST_CASE("Functions of two tensors broadcast both ways", "[elementwise]") {
  const auto check = [](const std::string& from, const std::string& to,
                        std::initializer_list<std::string> ops) {
    for (const std::string& op : ops)
      check_types(
          {{18, text("{}[n, 1, 3] a, {}[m, 1] b", from, from), "y = " + op + " (a, b)", to + "[n, m, 3]"}});
  };
  check("float", "float", {"Add", "Sub", "Mul", "Div", "Pow", "Mod <fmod = 1>", "Max", "Min", "Sum", "Mean"});
  check("int32", "bool", {"Equal", "Less", "LessOrEqual", "Greater", "GreaterOrEqual"});
  check("bool", "bool", {"And", "Or", "Xor"});
  check("uint8", "uint8", {"BitwiseAnd", "BitwiseOr", "BitwiseXor", R"(BitShift <direction = "LEFT">)"});
  check_types({
      {13, "float[n] a, float[4] b", "y = Add (a, b)", "float[4]"},
      {13, "float[n] a, float[m] b", "y = Add (a, b)", "float[max(m, n)]"},
      {13, "float[0, 1] a, float[1, n] b", "y = Add (a, b)", "float[0, n]"},
      {15, "float[n] a, int64 b", "y = Pow (a, b)", "float[n]"},
      {16, "float[n, 3, h] x, float[3, 1] slope", "y = PRelu (x, slope)", "float[n, 3, h]"},
      {13, "float[n, 1, 1] a, float[m, 1] b, float[2] c", "y = Sum (a, b, c) y2 = Max (a)",
       "float[n, m, 2]; float[n, 1, 1]"},
      {16, "bool[n, 1, 1] c, int64[m, 1] a, int64[2] b", "y = Where (c, a, b)", "int64[n, m, 2]"},
  });
  check_faults({
      {13, "float[n, 3] a, float[4] b", "y = Add (a, b)", "shape-mismatch: do not broadcast: 3 against 4"},
      {13, "float[n] a, double[n] b", "y = Mul (a, b)", "dtype-mismatch: must have the same dtype"},
      {16, "float[n] c, float[n] a", "y = Where (c, a, a)", "dtype-mismatch: must be bool"},
  });
}

TEST_CASE("Before opset 7 the second operand is aligned at an axis", "[elementwise]") {
  check_types({
      {6, "float[n, 3, h, w] a, float[3] b", "y = Add <broadcast = 1, axis = 1> (a, b)", "float[n, 3, h, w]"},
      {6, "float[n, 3, 5] a, float[n, 3] b", "y = Mul <broadcast = 1, axis = 0> (a, b)", "float[n, 3, 5]"},
      {6, "float[n, 3, 5] a, float[5] b", "y = Sub <broadcast = 1> (a, b)", "float[n, 3, 5]"},
      {1, "float[n, 3, 5] a, float[3] b", "y = Less <broadcast = 1, axis = 1> (a, b)", "bool[n, 3, 5]"},
      {6, "float[n, 3, 4, 5] x, float[3] slope", "y = PRelu (x, slope)", "float[n, 3, 4, 5]"},
  });
  check_faults({{6, "float[n, 3, 5] a, float[5] b", "y = Add <broadcast = 1, axis = 1> (a, b)",
                 "shape-mismatch: does not broadcast"}});
}

TEST_CASE("Clip, casts and Dropout keep the shape in old and new forms", "[elementwise]") {
  const std::string x = "float[n, 3] x";
  check_types({
      {6, x, "y = Clip <min = 0.0, max = 6.0> (x)", "float[n, 3]"},
      {13, x + ", float top", R"(y = Clip (x, "", top))", "float[n, 3]"},
      {1, x, R"(y = Cast <to = "INT32"> (x))", "int32[n, 3]"},
      {25, x, "y = Cast <to = 8> (x) y2 = Cast <to = 26> (x)", "string[n, 3]; int2[n, 3]"},
      {15, x + ", float16[m] t", "y = CastLike (x, t)", "float16[n, 3]"},
      {26, x, "y = BitCast <to = 6> (x)", "int32[n, 3]"},
      {7, x, "y, y2 = Dropout <ratio = 0.1> (x)", "float[n, 3]; float[n, 3]"},
      {13, x, "<float r = {0.1}> y, y2 = Dropout (x, r)", "float[n, 3]; bool[n, 3]"},
  });
  check_faults({
      {13, x, "y = Cast <to = 99> (x)", "bad-attribute: 99"},
      {26, x, "y = BitCast <to = 7> (x)", "dtype-mismatch: elements of 32 bits"},
  });
}

TEST_CASE("Fused biases follow the last axis", "[elementwise]") {
  const std::string x = "float[n, s, 8] x, float[8] b";
  check_types({
      {17, x, "y = com.microsoft.BiasGelu (x, b) y2 = com.microsoft.FastGelu (x, b)",
       "float[n, s, 8]; float[n, s, 8]"},
      {17, x, "y = com.microsoft.BiasAdd (x, b, x)", "float[n, s, 8]"},
      {17, x, "y = com.microsoft.BiasSplitGelu (x, b)", "float[n, s, 4]"},
  });
  check_faults({{17, "float[n, 8] x, float[4] b", "y = com.microsoft.BiasGelu (x, b)",
                 "shape-mismatch: must have shape [8]"}});
}

TEST_CASE("Arithmetic on sizes follows the operator's own rules", "[elementwise]") {
  const std::string x = "float[n, 7] x";
  check_elements({
      {13, x, "<int64 k = {2}> s = Shape (x) y = Mul (s, k)", "[2 * n, 14]"},
      {13, x, "<int64 k = {2}> s = Shape (x) y = Div (s, k)", "[n // 2, 3]"},
      {13, x, "<int64 k = {4}> s = Shape (x) y = Mod (s, k)", "[n % 4, 3]"},
      {13, x, "<int64 k = {5}> s = Shape (x) y = Min (s, k)", "[min(5, n), 5]"},
      {13, x, "<int64[2] a = {-7, 7}, int64[2] b = {2, -2}> y = Div (a, b)", "[-3, -3]"},
      {13, x, "<int64[2] a = {-7, 7}, int64[2] b = {2, -2}> y = Mod (a, b)", "[1, -1]"},
      {13, x, "<int64[2] a = {-7, 7}, int64[2] b = {2, -2}> y = Mod <fmod = 1> (a, b)", "[-1, 1]"},
      {13, x, "<float[2] a = {90, 10}, float[2] b = {1.3, 0.7}> p = Mul (a, b) y = Cast <to = 7> (p)",
       "[116, 7]"},
      {13, x,
       "<float k = {0.5}> s = Shape (x) f = Cast <to = 1> (s) p = Mul (f, k) c = Ceil (p) y = Cast <to = 7> "
       "(c)",
       "[(n + 1) // 2, 4]"},
      {16, x, "<int64[2] t = {-1, 4}, int64 k = {-1}> s = Shape (x) e = Equal (t, k) y = Where (e, s, t)",
       "[n, 4]"},
  });
}

TEST_CASE("Before opset 7, PRelu has a slope for each channel or for each element", "[elementwise]") {
  check_types({
      {6, "float[2, 3, 4] x, float[3] w", "y = PRelu (x, w)", "float[2, 3, 4]"},
      {6, "float[2, 3, 4] x, float[2, 3, 4] w", "y = PRelu (x, w)", "float[2, 3, 4]"},
      {6, "float[3] x, float[3] w", "y = PRelu (x, w)", "float[3]"},
  });
}

TEST_CASE("A gate has the shape of what it gates, or of its rows", "[elementwise]") {
  const std::string inputs = "float[n, 6] x, float[n, 1] g, float[6, 1] w, float[3] s";
  check_layers({
      {29, inputs, R"(a = SwiGLU <alpha = 2.0> (x, x) y = GeGLU <approximate = "tanh"> (a, x))",
       "GatedActivation(alpha=2) GatedActivation(activation=gelu_tanh)"},
      {21, inputs, R"(y = com.microsoft.GatedRMSNorm <activation = "sigmoid"> (x, s, x))",
       "GatedRmsNorm(sigmoid=true)"},
  });
  check_types({{21, inputs, "y = com.microsoft.GatedAdd (x, x, g) y2 = com.microsoft.GatedAdd (x, x, x, w)",
                "float[n, 6]; float[n, 6]"}});
  check_faults({
      {28, inputs, "y = SwiGLU (x, g)", "shape-mismatch: must have shape [n, 6]"},
      {21, inputs, "y = com.microsoft.GatedAdd (x, x, x)", "shape-mismatch: must have shape [n, 1]"},
      {21, "float[n, 6] x, float[4] s", "y = com.microsoft.GatedRMSNorm (x, s, x)",
       "shape-mismatch: must be a multiple"},
  });
}

}  // namespace strata::test
