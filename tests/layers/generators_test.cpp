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

}  // namespace strata::test
