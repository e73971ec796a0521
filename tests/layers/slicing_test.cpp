#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Slice clamps its bounds to a symbolic dim", "[slicing]") {
  const auto sliced = [](const std::string& start, const std::string& end, const std::string& step) {
    return "<int64[1] s = {" + start + "}, int64[1] e = {" + end + "}, int64[1] a = {0}, int64[1] t = {" +
           step + "}> y = Slice (x, s, e, a, t)";
  };
  const std::string last = "9223372036854775807";
  const std::string x = "float[n, 10] x";
  check_types({
      {13, x, sliced("0", last, "1"), "float[n, 10]"},
      {13, x, sliced("1", last, "1"), "float[n - 1, 10]"},
      {13, x, sliced("0", "-1", "1"), "float[n - 1, 10]"},
      {13, x, sliced("0", "5", "1"), "float[min(5, n), 10]"},
      {13, x, sliced("-1", last, "1"), "float[1, 10]"},
      {13, x, sliced("0", last, "2"), "float[(n + 1) // 2, 10]"},
      {13, x, sliced("-1", "-" + last, "-1"), "float[n, 10]"},
      {13, "float[10] x", sliced("20", "2", "-3"), "float[3]"},
      {13, "float[10] x", sliced("7", "3", "1"), "float[0]"},
      {1, x, "y = Slice <starts = [2], ends = [-3], axes = [1]> (x)", "float[n, 5]"},
      {10, x, "<int32[2] s = {0, 4}, int32[2] e = {1, 99}> y = Slice (x, s, e)", "float[1, 6]"},
      {13, x + ", int64[1] e", "<int64[1] s = {0}, int64[1] a = {-1}> y = Slice (x, s, e, a)", "float[n, ?]"},
  });
  check_faults({
      {13, x, sliced("0", "1", "0"), "bad-value: a step is 0"},
      {1, x, "y = Slice <starts = [0], ends = [1], axes = [2]> (x)", "bad-axis: axis 2 is out of range"},
  });
}

TEST_CASE("Pad takes its amounts from an attribute, an input or a computation", "[slicing]") {
  const std::string x = "float[n, 10] x";
  check_types({
      {1, x, "y = Pad <paddings = [1, 0, 2, 0]> (x)", "float[n + 3, 10]"},
      {2, x, R"(y = Pad <pads = [0, 1, 0, 2], mode = "reflect"> (x))", "float[n, 13]"},
      {11, x, "<int64[4] p = {1, -2, 0, -3}> y = Pad (x, p)", "float[n + 1, 5]"},
      {19, x, R"(<int64[2] p = {1, 2}, int64[1] a = {-1}> y = Pad <mode = "wrap"> (x, p, "", a))",
       "float[n, 13]"},
      {13, x + ", int64[4] p", "y = Pad (x, p)", "float[?, ?]"},
      {13, x, R"(<int64[2] last = {1, 2}, int64[1] two = {2}, int64[2] pairs = {-1, 2}, int64[1] m = {-1},
                  int64[1] far = {-99}, int64[1] zero = {0}>
                 rest = ConstantOfShape <value = int64[1] {0}> (two) all = Concat <axis = 0> (last, rest)
                 rows = Reshape (all, pairs) flipped = Slice (rows, m, far, zero, m)
                 columns = Transpose (flipped) p = Reshape (columns, m) y = Pad (x, p))",
       "float[n, 13]"},
  });
  check_faults({
      {13, x, "<int64[2] p = {1, 1}> y = Pad (x, p)", "shape-mismatch: has 2 entries, but must have 4"},
      {13, x, "<int64[4] p = {0, -6, 0, -6}> y = Pad (x, p)", "shape-mismatch: remove more than axis 1"},
      {2, x, R"(y = Pad <pads = [0, 0, 0, 0], mode = "mirror"> (x))", "bad-attribute: 'mirror'"},
  });
}

TEST_CASE("Crops, triangles and reversals", "[slicing]") {
  check_types({
      {18, "float[h, w, 3] x", "<int64[2] s = {8, 6}> y = CenterCropPad <axes = [-2, 0]> (x, s)",
       "float[6, 8, 3]"},
      {14, "float[n, h, w] x", "<int64 k = {1}> y = Trilu <upper = 0> (x, k)", "float[n, h, w]"},
      {10, "float[t, n, 3] x, int64[n] lengths", "y = ReverseSequence (x, lengths)", "float[t, n, 3]"},
  });
  check_faults({
      {14, "float[n] x", "y = Trilu (x)", "shape-mismatch: must have rank at least 2"},
      {10, "float[t, 2] x, int64[3] lengths", "y = ReverseSequence (x, lengths)",
       "shape-mismatch: must have shape [2]"},
  });
}

}  // namespace strata::test
