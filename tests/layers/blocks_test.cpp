#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Blocks move between the channels and space", "[blocks]") {
  check_types({
      {1, "float[n, 8, h, w] x", "y = DepthToSpace <blocksize = 2> (x)", "float[n, 2, 2 * h, 2 * w]"},
      {13, "float[n, 9, h, 2] x", R"(y = DepthToSpace <blocksize = 3, mode = "CRD"> (x))",
       "float[n, 1, 3 * h, 6]"},
      {13, "float[n, 3, h, 8] x", "y = SpaceToDepth <blocksize = 2> (x)", "float[n, 12, h // 2, 4]"},
  });
  check_faults({
      {13, "float[n, 10, h, w] x", "y = DepthToSpace <blocksize = 2> (x)",
       "shape-mismatch: needs a multiple of 4"},
      {13, "float[n, 3, 5, 4] x", "y = SpaceToDepth <blocksize = 2> (x)", "shape-mismatch: has a side of 5"},
      {13, "float[n, 3, 4, 4] x", "y = SpaceToDepth <blocksize = 0> (x)",
       "bad-attribute: must be at least 1"},
  });
}

}  // namespace strata::test
