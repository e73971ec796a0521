#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Constant takes each kind of value", "[generators]") {
  check_types({
      {1, "", "y = Constant <value = double[1, 2] {1, 2}> ()", "double[1, 2]"},
      {13, "", "y = Constant <value_int = 1> () y2 = Constant <value_ints = [1, 2]> ()", "int64[]; int64[2]"},
      {13, "", "y = Constant <value_float = 1.0> () y2 = Constant <value_floats = [1.0]> ()",
       "float[]; float[1]"},
      {13, "", R"(y = Constant <value_string = "a"> () y2 = Constant <value_strings = ["a", "b"]> ())",
       "string[]; string[2]"},
  });
  check_faults({
      {13, "", "y = Constant ()", "bad-attribute: value"},
      {13, "", "y = Constant <value_int = 1, value_float = 1.0> ()", "bad-attribute: value"},
  });
}

TEST_CASE("Range counts its steps, upward, downward and by fractions", "[generators]") {
  const std::string x = "float[n] x";
  check_types({
      {11, x, "<int64 a = {0}, int64 d = {1}> s = Size (x) y = Range (a, s, d)", "int64[n]"},
      {11, x, "<int64 a = {0}, int64 d = {3}> s = Size (x) y = Range (a, s, d)", "int64[(n + 2) // 3]"},
      {11, x, "<int64 b = {0}, int64 d = {-2}> s = Size (x) y = Range (s, b, d)", "int64[(n + 1) // 2]"},
      {11, x, "<float a = {1}, float b = {2}, float d = {0.3}> y = Range (a, b, d)", "float[4]"},
      {11, x, "<float a = {0}, float d = {0.5}> s = Size (x) b = Cast <to = 1> (s) y = Range (a, b, d)",
       "float[2 * n]"},
      {11, x, "<int32 a = {5}, int32 b = {2}, int32 d = {1}> y = Range (a, b, d)", "int32[0]"},
      {11, "int64 b", "<int64 a = {0}, int64 d = {1}> y = Range (a, b, d)", "int64[?]"},
  });
  check_faults({{11, x, "<int64 a = {0}> s = Size (x) y = Range (a, s, a)", "bad-value: the step is 0"}});
}

TEST_CASE("Fills and random tensors take a shape and a dtype", "[generators]") {
  const std::string x = "float[n, 3] x";
  check_types({
      {9, x, "s = Shape (x) y = ConstantOfShape (s) y2 = ConstantOfShape <value = bool[1] {1}> (s)",
       "float[n, 3]; bool[n, 3]"},
      {9, "int64[2] s", "y = ConstantOfShape (s)", "float[?, ?]"},
      {9, x, "y = EyeLike (x) y2 = EyeLike <dtype = 7, k = 1> (x)", "float[n, 3]; int64[n, 3]"},
      {13, "", "y = RandomNormal <shape = [2, 3]> () y2 = RandomUniform <shape = [4], dtype = 11> ()",
       "float[2, 3]; double[4]"},
      {13, x, "y = RandomNormalLike <dtype = 11> (x) y2 = RandomUniformLike (x)",
       "double[n, 3]; float[n, 3]"},
      {15, x, "y = Bernoulli (x) y2 = Bernoulli <dtype = 9> (x)", "float[n, 3]; bool[n, 3]"},
      {7, x, "y = Multinomial (x) y2 = Multinomial <sample_size = 5, dtype = 7> (x)",
       "int32[n, 1]; int64[n, 5]"},
  });
  check_faults({
      {9, "", "<int64[2] s = {2, -3}> y = ConstantOfShape (s)", "shape-mismatch: the negative size -3"},
      {9, "float[n] x", "y = EyeLike (x)", "shape-mismatch: must have rank 2"},
  });
}

TEST_CASE("Transforms count frames and bins", "[signal]") {
  const std::string x = "float[n, t, 1] x";
  check_types({
      {17, x, "y = DFT (x) y2 = DFT <onesided = 1> (x)", "float[n, t, 2]; float[n, t // 2 + 1, 2]"},
      {17, "float[n, 8, 6, 1] x", "y = DFT <onesided = 1> (x)", "float[n, 5, 6, 2]"},
      {20, "float[n, 8, 6, 1] x", "y = DFT <onesided = 1> (x)", "float[n, 8, 4, 2]"},
      {20, "float[n, t, 6, 2] x", "<int64 l = {16}, int64 a = {1}> y = DFT <inverse = 1> (x, l, a)",
       "float[n, 16, 6, 2]"},
      // ONNX Runtime differs here from ONNX's conformance tests, which decide.
      {20, "float[n, 5, 2] x", "y = DFT <inverse = 1, onesided = 1> (x)", "float[n, 8, 1]"},
      {17, x, "<int64 hop = {4}, int64 l = {16}> y = STFT (x, hop, \"\", l)", "float[n, t // 4 - 3, 9, 2]"},
      {17, x + ", float[8] w", "<int64 hop = {1}> y = STFT <onesided = 0> (x, hop, w)",
       "float[n, t - 7, 8, 2]"},
      {17, "float[n] x",
       "s = Size (x) y = HannWindow (s) y2 = HammingWindow <output_datatype = 11> (s) y3 = BlackmanWindow "
       "<periodic = 0> (s)",
       "float[n]; double[n]; float[n]"},
      {17, "",
       "<int64 m = {8}, int64 l = {16}, int64 r = {8192}, float a = {0}, float b = {4096}> y = "
       "MelWeightMatrix (m, l, r, a, b)",
       "float[9, 8]"},
  });
  check_faults({
      {17, "float[n, t, 3] x", "y = DFT (x)", "shape-mismatch: must have a last axis of size 1"},
      {17, "float[n, 4, 1] x, float[8] w", "<int64 hop = {1}> y = STFT (x, hop, w)",
       "shape-mismatch: shorter than a frame of 8"},
      {17, x + ", float[8] w", "<int64 hop = {0}> y = STFT (x, hop, w)", "bad-value: must be at least 1"},
  });
}

}  // namespace strata::test
