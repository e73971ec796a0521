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

}  // namespace strata::test
