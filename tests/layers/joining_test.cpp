#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/cases.hpp"
#include "support/models.hpp"

namespace strata::test {

TEST_CASE("Concat adds sizes and Split divides them", "[joining]") {
  check_types({
      {13, "float[n, past] a, float[n, seq] b", "y = Concat <axis = -1> (a, b)", "float[n, past + seq]"},
      {1, "float[n, 2] a", "y = Concat (a, a, a)", "float[n, 6]"},
      {13, "float[n, 0] a, float[n, 3] b", "y = Concat <axis = 1> (a, b, a)", "float[n, 3]"},
      {13, "float[n, 2] a, float[4, 3] b", "y = Concat <axis = 1> (a, b)", "float[4, 5]"},
      {2, "float[n, 5] x", "y, y2 = Split <axis = 1, split = [2, 3]> (x)", "float[n, 2]; float[n, 3]"},
      {13, "float[n, 5] x", "<int64[2] s = {5, 0}> y, y2 = Split <axis = -1> (x, s)",
       "float[n, 5]; float[n, 0]"},
      {13, "float[n, 5] x", "y, y2 = Split (x)", "float[n // 2, 5]; float[n // 2, 5]"},
      {18, "float[n, 7] x", "y, y2, y3 = Split <axis = 1, num_outputs = 3> (x)",
       "float[n, 3]; float[n, 3]; float[n, 1]"},
  });
  check_elements({{13, "float[n, 3] x", "<int64[0] e = {}> s = Shape (x) y = Concat <axis = 0> (e, s, e, s)",
                   "[n, 3, n, 3]"}});
  check_faults({
      {13, "float[2, 3] a, float[4, 3] b", "y = Concat <axis = 1> (a, b)",
       "shape-mismatch: must agree on axis 0"},
      {13, "float[2, 3] a, float[3] b", "y = Concat <axis = 0> (a, b)",
       "shape-mismatch: must have the same rank"},
      {11, "float[5] x", "y, y2 = Split <split = [2, 2]> (x)", "shape-mismatch: add up to 4"},
      {13, "float[5] x", "y, y2 = Split (x)", "shape-mismatch: 2 equal parts do not divide"},
  });
}

TEST_CASE("Concat skips an empty operand of other dims, and warns", "[joining]") {
  const Graph graph = parse_body(13, "float[1, 0] a, float[4, n] b", "y = Concat <axis = 1> (a, b)");
  CHECK(to_string(graph.value("y").type()) == "float[4, n]");
  CHECK_THAT(diagnostics_of(graph), Catch::Matchers::StartsWith("warning[shape-mismatch]"));
}

}  // namespace strata::test
