#include "strata/layers/reshaping.hpp"

#include "support/cases.hpp"
#include "support/models.hpp"

namespace strata::test {

TEST_CASE("Unsqueeze counts axes in the output, in any order and every opset", "[reshaping]") {
  const std::string x = "float[n, 3] x";
  check_types({
      {1, x, "y = Unsqueeze <axes = [0]> (x)", "float[1, n, 3]"},
      {11, x, "y = Unsqueeze <axes = [1]> (x)", "float[n, 1, 3]"},
      {11, x, "y = Unsqueeze <axes = [-1, 0]> (x)", "float[1, n, 3, 1]"},
      {13, x, "<int64[3] a = {4, -5, 2}> y = Unsqueeze (x, a)", "float[1, n, 1, 3, 1]"},
      {21, x, "<int64[1] a = {-3}> y = Unsqueeze (x, a)", "float[1, n, 3]"},
      {25, "float x", "<int64[2] a = {1, 0}> y = Unsqueeze (x, a)", "float[1, 1]"},
      {13, x, "<int64[0] a = {}> y = Unsqueeze (x, a)", "float[n, 3]"},
  });
}

TEST_CASE("Unsqueeze finds its axes however they are stored or computed", "[reshaping]") {
  const std::string x = "float[n, 3] x";
  check_types({
      {13, x, "a = Constant <value_ints = [-1, 0]> () y = Unsqueeze (x, a)", "float[1, n, 3, 1]"},
      {13, x, "a = Constant <value = int64[1] {1}> () y = Unsqueeze (x, a)", "float[n, 1, 3]"},
      {13, x, "a = Constant <value_int = 2> () y = Unsqueeze (x, a)", "float[n, 3, 1]"},
      {13, x, "<int32[1] b = {1}> a = Cast <to = 7> (b) y = Unsqueeze (x, a)", "float[n, 1, 3]"},
      {13, x, "<int64[1] b = {1}> c = Neg (b) a = Concat <axis = 0> (c, b) y = Unsqueeze (x, a)",
       "float[n, 1, 3, 1]"},
      {13, x, "s = Shape (x) a = Shape (s) y = Unsqueeze (x, a)", "float[n, 3, 1]"},
      {13, x + ", int64[1] a = {0}", "y = Unsqueeze (x, a)", "float[1, n, 3]"},
      {13, x + ", int64[2] a", "y = Unsqueeze (x, a)", "float[?, ?, ?, ?]"},
      {13, x + ", int64[k] a", "y = Unsqueeze (x, a)", "float[...]"},
      {11, "float[] x", "y = Unsqueeze <axes = [0]> (x)", "float[...]"},
  });
}

TEST_CASE("Unsqueeze keeps any dtype", "[reshaping]") {
  for (const std::string dtype :
       {"bool", "string", "int8", "uint16", "int32", "uint64", "float16", "bfloat16", "double", "complex64",
        "complex128", "float8e4m3fn", "float8e5m2fnuz", "float8e8m0", "float4e2m1", "int4", "uint4", "int2",
        "uint2"})
    check_types({{25, dtype + "[n] x", "<int64[1] a = {0}> y = Unsqueeze (x, a)", dtype + "[1, n]"}});
}

TEST_CASE("Unsqueeze refuses bad axes", "[reshaping]") {
  const std::string x = "float[n, 3] x";
  check_faults({
      {11, x, "y = Unsqueeze <axes = [1, 1]> (x)", "bad-axis: name axis 1 twice"},
      {13, x, "<int64[2] a = {3, -1}> y = Unsqueeze (x, a)", "bad-axis: name axis 3 twice"},
      {11, x, "y = Unsqueeze <axes = [3]> (x)", "bad-axis: axis 3 is out of range for rank 3"},
      {11, x, "y = Unsqueeze <axes = [-4]> (x)", "bad-axis: axis -4 is out of range"},
      {11, x, "y = Unsqueeze (x)", "bad-attribute: axes"},
      {13, x, "y = Unsqueeze (x)", "arity: input"},
      {13, x, "<float[1] a = {0}> y = Unsqueeze (x, a)", "dtype-mismatch: must be int64"},
      {13, "int4[n] x", "<int64[1] a = {0}> y = Unsqueeze (x, a)", "dtype-mismatch: in this opset"},
  });
}

TEST_CASE("Squeeze removes axes only where it can tell", "[reshaping]") {
  check_types({
      {11, "float[1, n, 1] x", "y = Squeeze <axes = [-1, 0]> (x)", "float[n]"},
      {13, "float[1, n, 1] x", "<int64[1] a = {2}> y = Squeeze (x, a)", "float[1, n]"},
      {12, "float[1, 4, 1] x", "y = Squeeze (x)", "float[4]"},
      {12, "float[1, n] x", "y = Squeeze (x)", "float[...]"},
      {13, "float[1, n, 1] x, int64[1] a", "y = Squeeze (x, a)", "float[?, ?]"},
  });
  check_requirements({{11, "float[n, 3] x", "y = Squeeze <axes = [0]> (x)", "n == 1"}});
  check_faults(
      {{11, "float[n, 3] x", "y = Squeeze <axes = [1]> (x)", "shape-mismatch: only size 1 can be removed"}});
}

TEST_CASE("Reshape copies a 0 and solves a -1", "[reshaping]") {
  const std::string x = "float[n, 4, 6] x";
  check_types({
      {1, x, "y = Reshape <shape = [0, 24]> (x)", "float[n, 24]"},
      {5, x, "<int64[3] s = {0, -1, 3}> y = Reshape (x, s)", "float[n, 8, 3]"},
      {13, x, "<int64[2] s = {-1, 12}> y = Reshape (x, s)", "float[2 * n, 12]"},
      {14, "float[0, 3] x", "<int64[2] s = {3, 0}> y = Reshape <allowzero = 1> (x, s)", "float[3, 0]"},
      {14, "float[1, 1] x", "<int64[0] s = {}> y = Reshape (x, s)", "float[]"},
      {14, x + ", int64[2] s", "y = Reshape (x, s)", "float[?, ?]"},
      {15, x, "<int64[1] m = {-1}> a = Shape <end = -2> (x) s = Concat <axis = 0> (m, a) y = Reshape (x, s)",
       "float[24, n]"},
  });
  check_requirements({{13, "float[n] x", "<int64[2] s = {-1, 8}> y = Reshape (x, s)", "n % 8 == 0"}});
  check_faults({
      {13, "float[2, 3] x", "<int64[1] s = {7}> y = Reshape (x, s)", "shape-mismatch: has 6 elements"},
      {13, "float[2, 3] x", "<int64[2] s = {4, -1}> y = Reshape (x, s)", "shape-mismatch: does not divide"},
      {13, x, "<int64[2] s = {-1, -1}> y = Reshape (x, s)", "bad-value: -1 more than once"},
      {13, x, "<int64[2] s = {-2, 4}> y = Reshape (x, s)", "bad-value: only -1 may be negative"},
  });
}

TEST_CASE("Flatten, Transpose, Expand and Tile rearrange symbolic dims", "[reshaping]") {
  const std::string x = "float[n, 4, 6] x";
  check_types({
      {1, x, "y = Flatten (x)", "float[n, 24]"},
      {13, x, "y = Flatten <axis = 0> (x) y2 = Flatten <axis = -1> (x) y3 = Flatten <axis = 3> (x)",
       "float[1, 24 * n]; float[4 * n, 6]; float[24 * n, 1]"},
      {13, x, "y = Transpose (x) y2 = Transpose <perm = [1, 0, 2]> (x)", "float[6, 4, n]; float[4, n, 6]"},
      {13, "float[n, 1, 6] x, float[m, 1] t", "s = Shape (t) y = Expand (x, s)", "float[n, m, 6]"},
      {8, "float[n] x", "<int64[3] s = {2, 1, 1}> y = Expand (x, s)", "float[2, 1, n]"},
      {13, x, "<int64[3] r = {2, 1, 0}> y = Tile (x, r)", "float[2 * n, 4, 0]"},
      {13, x + ", int64[3] r", "y = Tile (x, r)", "float[?, ?, ?]"},
      {1, x, "<float r = {3}, float a = {1}> y = Tile (x, r, a)", "float[n, 12, 6]"},
  });
  check_faults({
      {13, x, "y = Flatten <axis = 4> (x)", "bad-axis: axis 4 is out of range"},
      {13, x, "y = Transpose <perm = [0, 1, 1]> (x)", "bad-axis: twice"},
      {13, x, "y = Transpose <perm = [1, 0]> (x)", "shape-mismatch: an entry for each axis"},
      {13, x, "<int64[1] s = {5}> y = Expand (x, s)", "shape-mismatch: 6 against 5"},
      {13, x, "<int64[2] r = {1, 1}> y = Tile (x, r)", "shape-mismatch: has 2 entries, but must have 3"},
  });
}

TEST_CASE("Shape and Size give the dims as elements", "[reshaping]") {
  const std::string x = "float[n, 4, m] x";
  check_elements({
      {1, x, "y = Shape (x)", "[n, 4, m]"},
      {15, x, "y = Shape <start = -2> (x)", "[4, m]"},
      {15, x, "y = Shape <start = -9, end = -1> (x)", "[n, 4]"},
      {15, x, "y = Shape <start = 2, end = 99> (x)", "[m]"},
      {15, x, "y = Shape <start = 2, end = 1> (x)", "[]"},
      {13, "float[n, 4] x", "y = Size (x)", "[4 * n]"},
  });
}

TEST_CASE("Unsqueeze keeps a layout only while it still says where the channels are", "[reshaping]") {
  using enum Layout;
  const auto [layout, axis, expected] =
      GENERATE(table<Layout, std::int64_t, Layout>({{channels_first, 0, unspecified},
                                                    {channels_first, 1, unspecified},
                                                    {channels_first, 2, channels_first},
                                                    {channels_last, 0, channels_last},
                                                    {channels_last, -1, unspecified}}));
  Graph graph;
  const Value* y =
      add_expand_dims(graph, graph.add_input("x", {DataType::float32, {1, 3, 7}, layout}), {axis}, "y");
  REQUIRE(graph.infer());
  CHECK(y->type().layout() == expected);
}

TEST_CASE("A Squeeze of several unknown axes says what its rank rests on", "[reshaping]") {
  const Graph graph = parse_body(17, "float[1, 1, 3] x, int64[2] a", "y = Squeeze (x, a)");
  CHECK(graph.value("y").shape().rank() == 1);
  CHECK(join(graph.assumptions()) == "the axes of a Squeeze that are not known all differ");
}

}  // namespace strata::test
