#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Selections leave open only the size that depends on data", "[selection]") {
  const std::string x = "float[n, 6] x";
  check_types({
      {13, x, "y = NonZero (x)", "int64[2, ?]"},
      {13, x, "<int64[4] c = {3, 0, 0, 1}> y = NonZero (c)", "int64[1, 2]"},
      {11, x + ", bool[6] c", "y = Compress <axis = -1> (x, c) y2 = Compress (x, c)",
       "float[n, ?]; float[?]"},
      {11, x, "<bool[3] c = {1, 0, 1}> y = Compress <axis = 1> (x, c)", "float[n, 2]"},
      {11, x, "y, y2, y3, y4 = Unique (x)", "float[?]; int64[?]; int64[6 * n]; int64[?]"},
      {11, x, "y, y2, y3 = Unique <axis = 0> (x)", "float[?, 6]; int64[?]; int64[n]"},
      {1, x, "y, y2 = TopK <k = 2> (x)", "float[n, 2]; int64[n, 2]"},
      {11, x, "<int64[1] k = {1}> y, y2 = TopK <axis = 0> (x, k)", "float[1, 6]; int64[1, 6]"},
      {11, x + ", int64[1] k", "y, y2 = TopK (x, k)", "float[n, ?]; int64[n, ?]"},
      {11, "float[n, b, 4] boxes, float[n, 3, b] scores",
       "<int64[1] k = {5}> y = NonMaxSuppression (boxes, scores, k) y2 = NonMaxSuppression (boxes, scores)",
       "int64[?, 3]; int64[0, 3]"},
  });
  check_faults({
      {11, x, "<int64[1] k = {7}> y, y2 = TopK (x, k)", "shape-mismatch: k is 7"},
      {11, "float[n, b, 5] boxes, float[n, 3, b] scores", "y = NonMaxSuppression (boxes, scores)",
       "shape-mismatch: must have shape [n, b, 4]"},
  });
}

}  // namespace strata::test
