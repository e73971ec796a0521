// What each rewrite leaves, and that it computes the same, is in tests/runtime/simplifications_test.py.

#include "strata/passes/simplify.hpp"

#include "strata/layers/elementwise.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

TEST_CASE("Constants are computed unless the file would swell, or weights be unpacked", "[simplify]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {ints("s", {8, 8}) + "k = ConstantOfShape (s)  y = Concat <axis = 0> (x, k)", "Concat"},
      {ints("s", {1 << 20, 8}) + "k = ConstantOfShape (s)  y = Concat <axis = 0> (x, k)", "Fill Concat"},
      {"q = Constant <value = int8[2, 1] {1, 2}> ()  f = Constant <value_float = 0.5> ()"
       "k = DequantizeLinear (q, f)  y = Max (x, k)",
       "Dequantize Variadic(op=max)"},
  }));
  CAPTURE(body);
  CHECK(layers_of(simplify(parse_body(18, "float[n, 8] x", body))) == expected);
}

TEST_CASE("Random numbers are neither computed nor shared", "[simplify]") {
  const std::string body =
      "k = RandomUniform <shape = [8]> ()  j = RandomUniform <shape = [8]> ()  y = Sum (x, k, j)";
  CHECK(simplify(parse_body(18, "float[n, 8] x", body)).layers().size() == 3);
}

TEST_CASE("An input's default is used only once it is frozen", "[simplify]") {
  const Graph graph =
      parse_graph(18, "model (float[n] x, float k) => (y) <float k = {0}> { a = Add (x, k)  y = Relu (a) }");
  CHECK(names_of(simplify(graph).inputs()) == "x k");
  CHECK(simplify(graph).layers().size() == 2);
  const Graph frozen = simplify(graph, {.freeze_defaults = true});
  CHECK(names_of(frozen.inputs()) == "x");
  CHECK(frozen.layers().size() == 1);
}

TEST_CASE("A rewrite can be skipped, and the log has what was made and declined", "[simplify]") {
  const Graph graph =
      parse_body(18, "float[n] x",
                 "a = Cast <to = 10> (x)  [back] b = Cast <to = 1> (a)  [idle] c = Identity (b)"
                 "y = Relu (c)");
  std::vector<Rewrite> log;
  CHECK(simplify(graph, {.log = &log}).layers().size() == 3);
  CHECK(join(log, "; ") ==
        "no-ops at idle (Identity); declined casts at back (Cast): float16 does not hold every float");
  CHECK(simplify(graph, {.skip = {"no-ops"}}).layers().size() == 4);
  CHECK_THROWS_AS(simplify(graph, {.skip = {"noops"}}), std::invalid_argument);
}

TEST_CASE("Built-in rewrites go on from what a user's pattern makes", "[simplify]") {
  const auto without_noise = [](Rewriter& /*r*/, const Layer& root) {
    return root.as<Unary>()->op == UnaryOp::sin ? root.input(0) : no_match;
  };
  const Graph graph = parse_body(18, "float[n] x", "a = Neg (x)  b = Sin (a)  c = Neg (b)  y = Relu (c)");
  CHECK(simplify(graph).layers().size() == 4);
  CHECK(simplify(graph, {.patterns = {on<Unary>("quiet", without_noise)}}).layers().size() == 1);
}

}  // namespace
}  // namespace strata::test
