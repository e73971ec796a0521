#include "support/cases.hpp"
#include "support/models.hpp"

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

TEST_CASE("Sizes that depend on the same data are related", "[selection]") {
  const auto [second, expected] = GENERATE(table<std::string, std::string>({
      {"m = Greater (x, zero)", "int64[1, u0]"},
      {"g = Greater (x, zero) m = Cast <to = 7> (g)", "int64[1, u0]"},
      {"m = Not (mask)", "int64[1, n - u0]"},
      {"two = Constant <value_ints = [2, 1]> () m = Expand (mask, two)", "int64[2, 2 * u0]"},
      {"m = Less (x, zero)", "int64[1, u1]"},
      {"m = Greater (other, zero)", "int64[1, u1]"},
      {"m = Cast <to = 7> (x)", "int64[1, u1]"},
  }));
  CAPTURE(second);
  const std::string first =
      "zero = Constant <value_float = 0.0> () mask = Greater (x, zero) a = NonZero (mask) ";
  CHECK(type_of(parse_body(17, "float[n] x, float[n] other", first + second + " y = NonZero (m)")) ==
        expected);
}

TEST_CASE("Only pure layers share their sizes", "[selection]") {
  const auto [op, expected] =
      GENERATE(table<std::string, std::string>({{"Relu", "float[2 * u0]"}, {"Bernoulli", "float[u0 + u1]"}}));
  const std::string body =
      text("a = {} (x) b = {} (x) c = Unique (a) d = Unique (b) y = Concat <axis = 0> (c, d)", op, op);
  CHECK(type_of(parse_body(17, "float[n] x", body)) == expected);
}

TEST_CASE("The nonzeros of ones are positions, which must fit what they index", "[selection]") {
  const std::string body =
      "<int64[1] k = {12}> s = Shape (x) f = ConstantOfShape <value = int64[1] {1}> (s) i = NonZero (f) j = "
      "Mul (i, k) y = Gather (d, j)";
  check_requirements({{14, "float[n] x, float[m] d", body, "m >= 12 * n - 11"},
                      {14, "float[3] x, float[m] d", body, "m >= 25"}});
}

}  // namespace strata::test
