// What shapes rest on: declared types, the default range, and the arithmetic of floats and int64.

#include "strata/graph/premises.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/cases.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Graph for_saving(Graph graph) {
  REQUIRE(detail::infer(graph, detail::Premises::for_saving));
  return graph;
}

/// `y` has `size`, of a model whose input is `x` and whose first dim is `n`.
Graph sized(const std::string& size, const ParseOptions& options = {}) {
  return parse_graph(18,
                     R"(model (float[n] x) => (y)
      <int64[1] zero = {0}, int64[1] two = {2}, int64[1] huge = {9223372036854775807}, float[1] side = {64}, float[1] block = {32}> {
        n = Shape (x) f = Cast <to = 1> (n) )" +
                         size + " y = ConstantOfShape (size) }",
                     options);
}

TEST_CASE("A declaration claims nothing that a branch or an iteration contradicts", "[premises]") {
  const Graph branches = parse_graph(17, R"(model (float[n, 3] x, bool c) => (float[n, 3] y) {
      y = If (c) <then_branch = t () => (a) {a = Relu (x)}, else_branch = e () => (b) {b = Concat <axis = 1> (x, x)}>})");
  CHECK(type_of(branches) == "float[n, u0]");
  const Graph iterations = parse_graph(18, R"(model (float[n] x, float[k] z) => (y, s) <int64 trips = {5}> {
      y, s = Loop <body = body (int64 i, bool c, float[1] v) => (bool d, float[1] w, float[1] e) {
        d = Identity (c) w = Add (v, z) e = Identity (w)}> (trips, "", x)})");
  CHECK(iterations.value("s").shape()[1] != 1);
}

TEST_CASE("All that follows from a declaration says so", "[premises]") {
  const std::string model = R"(model (float[1, 1, n] x, float[1, 1, m] other) => (y, z)
      <float[3] scales = {1, 1, 1.3}, float[1, 1, 13] r> {
        r = Resize (x, "", scales) y = Relu (r) w = Relu (other) z = Concat <axis = 1> (y, w)})";
  const Graph graph = parse_graph(18, model);
  CHECK(graph.value("y").rests_on_declared());
  CHECK_FALSE(graph.value("w").rests_on_declared());
  REQUIRE(graph.requirements().size() == 1);
  CHECK(graph.rests_on_declared(graph.requirements().front().location));
  CHECK_THAT(join(graph.assumptions()), ContainsSubstring("declares"));
  CHECK_THAT(diagnostics_of(parse_graph(18, model, {.dims = {{"m", 26}}})),
             ContainsSubstring("if the types that the model declares"));
  CHECK_FALSE(for_saving(graph).value("y").shape().is_static());
}

TEST_CASE("A decision by the default range is an assumption, and is not made for saving", "[premises]") {
  const std::string is_empty = "e = Equal (n, zero) size = Cast <to = 7> (e)";
  CHECK(type_of(sized(is_empty)) == "float[0]");
  CHECK(join(sized(is_empty).assumptions()) == "n is at least 1");
  CHECK(sized(is_empty, {.dims = {{"n", {1, 99}}}}).assumptions().empty());
  CHECK(sized("size = Max (n, zero)").assumptions().empty());
  CHECK(for_saving(sized(is_empty)).value("y").shape()[0].evaluate({{"n", 0}}) == 1);
}

TEST_CASE("For saving, a Reshape does not rule out an empty axis", "[premises]") {
  const Graph graph =
      for_saving(parse_graph(18, R"(model (float[n, m] x) => (y) <int64[1] one = {1}, int64[1] zero = {0}> {
      n = Shape <end = 1> (x) m = Shape <start = 1> (x) s = Concat <axis = 0> (m, n) r = Reshape (x, s)
      first = Shape <end = 1> (r) e = Equal (first, zero) size = Cast <to = 7> (e) y = ConstantOfShape (size)})"));
  CHECK_FALSE(graph.value("y").shape().is_static());
  CHECK_THAT(join(graph.assumptions()), ContainsSubstring("Reshape is not 0"));
}

TEST_CASE("A size that overflows int64 is unknown", "[premises]") {
  CHECK(type_of(sized("end = Add (n, huge) s = Slice (x, zero, end) size = Shape (s)")) == "float[u0]");
  CHECK(join(sized("a = Mul (n, n) size = Mul (a, n)").assumptions()) ==
        "sizes that are held as int64 fit in it");
  CHECK(sized("size = Mul (n, n)").assumptions().empty());
}

TEST_CASE("A size that floats may round either way has a bound, but no formula", "[premises]") {
  const std::string scaled = "r = Reciprocal (f) scale = Mul (r, side) p = Mul (f, scale) q = Floor (p) ";
  const Graph graph = sized(scaled + "size = Cast <to = 7> (q)");
  REQUIRE(type_of(graph) == "float[u0]");
  CHECK(graph.symbols().back().cause == Cause::rounding);
  CHECK(graph.symbols().back().bounds.high <= 65);

  const Graph padded = sized(scaled + "b = Div (q, block) c = Ceil (b) size = Cast <to = 7> (c)");
  CHECK(type_of(padded) == "float[2]");
  CHECK_THAT(join(padded.assumptions()), ContainsSubstring("multiple of 32"));
  CHECK_FALSE(for_saving(padded).value("y").shape().is_static());
}

TEST_CASE("Floats that cannot round across a whole number give formulas", "[premises]") {
  CHECK(type_of(sized("s = Mul (f, f) r = Sqrt (s) size = Cast <to = 7> (r)")) == "float[n]");
  check_types(
      {{15, "float[1, 1, n] x",
        R"(<float[3] up = {1, 1, 300}, float[3] down = {1, 1, 0.0033333334}> r = Resize (x, "", up) y = Resize (r, "", down))",
        "float[1, 1, n]"}});
}

TEST_CASE("Tracked contents have a budget for the whole model, which shapes do not need", "[premises]") {
  std::string chain = "t0 = Range (first, last, step) n = Size (x)";
  constexpr int length = 600;
  for (int i = 0; i < length; ++i) chain += text(" t{} = Add (t{}, n)", i + 1, i);
  const Graph graph = parse_graph(
      18, "model (float[n] x) => (y) <int64 first = {0}, int64 last = {1024}, int64 step = {1}> {" + chain +
              " s = Shape (x) y = ConstantOfShape (s)}");
  CHECK(graph.value("t1").contents().is_complete());
  CHECK_FALSE(graph.value(text("t{}", length)).contents().is_complete());
  CHECK(type_of(graph) == "float[n]");
}

}  // namespace
}  // namespace strata::test
