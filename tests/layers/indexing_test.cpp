#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Gathers put the indices' dims in place of what they index", "[indexing]") {
  const std::string x = "float[n, 5, 7] x";
  check_types({
      {1, x + ", int64[a, b] i", "y = Gather <axis = 1> (x, i)", "float[n, a, b, 7]"},
      {13, x,
       "<int64 i = {-1}, int32[1] j = {0}> y = Gather <axis = -1> (x, i) y2 = Gather <axis = -1> (x, j)",
       "float[n, 5]; float[n, 5, 1]"},
      {13, x + ", int64[n, k, 7] i", "y = GatherElements <axis = 1> (x, i)", "float[n, k, 7]"},
      {11, x + ", int64[k, 2] i", "y = GatherND (x, i)", "float[k, 7]"},
      {13, x + ", int64[n, k, 1] i", "y = GatherND <batch_dims = 1> (x, i)", "float[n, k, 7]"},
      {13, x + ", int64[k, depth] i", "y = GatherND (x, i)", "float[...]"},
  });
  check_elements({{13, x, "<int64[2] i = {-1, 0}> s = Shape (x) y = Gather (s, i)", "[7, n]"}});
  check_requirements({{13, x, "<int64 i = {3}> y = Gather (x, i)", "n >= 4"}});
  check_faults({
      {13, x, "<int64 i = {5}> y = Gather <axis = 1> (x, i)",
       "bad-index: index 5 is out of range for axis 1"},
      {13, x + ", float[2] i", "y = Gather (x, i)", "dtype-mismatch: int64"},
      {13, x + ", int64[2] i", "y = GatherElements (x, i)", "shape-mismatch: must have rank 3"},
      {13, x + ", int64[k, 4] i", "y = GatherND (x, i)", "shape-mismatch: holds tuples of 4"},
  });
}

TEST_CASE("Scatters keep the data's type and check the updates", "[indexing]") {
  const std::string elements = "float[n, 5] x, int64[n, 2] i, float[n, 2] u";
  check_types({
      {9, elements, "y = Scatter <axis = 1> (x, i, u)", "float[n, 5]"},
      {18, elements, R"(y = ScatterElements <axis = -1, reduction = "max"> (x, i, u))", "float[n, 5]"},
      {29, elements, R"(y = ScatterElements <reduction = "mean"> (x, i, u))", "float[n, 5]"},
      {16, "float[n, 5] x, int64[k, 1] i, float[k, 5] u", "y = ScatterND (x, i, u)", "float[n, 5]"},
      {24, "float[n, 2, 64, 8] cache, float[n, 2, s, 8] u", "y = TensorScatter (cache, u)",
       "float[n, 2, 64, 8]"},
  });
  check_faults({
      {16, "float[n, 5] x, int64[k, 1] i, float[k, 4] u", "y = ScatterND (x, i, u)",
       "shape-mismatch: must have shape [k, 5]"},
      {24, "float[n, 4, 8] cache, float[n, 5, 8] u", "y = TensorScatter (cache, u)",
       "shape-mismatch: longer than the cache"},
  });
}

TEST_CASE("OneHot inserts its depth", "[indexing]") {
  check_types({
      {11, "int64[n, s] i", "<int64 d = {9}, float[2] v = {0, 1}> y = OneHot (i, d, v)", "float[n, s, 9]"},
      {9, "int64[n, s] i", "<float[1] d = {4}, int64[2] v = {0, 1}> y = OneHot <axis = 1> (i, d, v)",
       "int64[n, 4, s]"},
  });
  check_faults({{11, "int64[n] i", "<int64 d = {0}, float[2] v = {0, 1}> y = OneHot (i, d, v)",
                 "bad-value: the depth is 0"}});
}

}  // namespace strata::test
