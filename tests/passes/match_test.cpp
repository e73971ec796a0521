#include "strata/passes/match.hpp"

#include "strata/layers/normalization.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/rewriter.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using namespace match;

Outcome rms_norm(Rewriter& r, const Layer& root) {
  Any x;
  Any gain;
  Scalar epsilon;
  Made<Reduce> mean{ReduceOp::mean};
  if (!r.match(root, x / sqrt(mean(square(x)) + epsilon) * gain)) return no_match;
  if (normalized_axes(mean.layer()) != Ints{std::ssize(x->shape().dims()) - 1} || !mean->keep_dims)
    return r.decline("the mean is not over the last axis alone");
  return r.add(LayerNorm{.epsilon = static_cast<float>(epsilon.number()), .rms = true}, {x, gain});
}

TEST_CASE("A form matches in any order, and only if nothing else reads its inside", "[match]") {
  const std::string norm = "LayerNorm(epsilon=0.25, rms=true)";
  const std::string tail = " m = ReduceMean <axes = [-1]> (s)  a = Add (e, m)  q = Sqrt (a)  d = Div (x, q) ";
  const auto [body, is_fused, logged] = GENERATE_REF(table<std::string, bool, std::string>({
      {"s = Mul (x, x)" + tail + "y = Mul (d, g)", true, "made"},
      {"s = Pow (x, two)" + tail + "y = Mul (g, d)", true, "made"},
      {"s = Pow (x, e)" + tail + "y = Mul (g, d)", false, ""},
      {"s = Mul (x, g)" + tail + "y = Mul (d, g)", false, ""},
      {"s = Mul (x, x)" + tail + "z = Mul (d, g)  y = Add (z, m)", false, ""},
      {"s = Mul (x, x)  m = ReduceMean <axes = [0]> (s)  a = Add (e, m)  q = Sqrt (a)  d = Div (x, q)"
       " y = Mul (d, g)",
       false, "the mean is not over the last axis alone"},
  }));
  CAPTURE(body);
  const Graph graph =
      parse_body(17, "float[n, 4] x, float[4] g",
                 "e = Constant <value_float = 0.25> ()  two = Constant <value_float = 2.0> () " + body);
  std::vector<Rewrite> log;
  const Graph result = rewrite(graph, {on<Binary>("rms", rms_norm)}, {.log = &log});
  CHECK(layers_of(result) == (is_fused ? norm : layers_of(graph)));
  CHECK((log.empty() ? "" : log[0].reason.empty() ? "made" : log[0].reason) == logged);
  CHECK(type_of(result) == "float[n, 4]");
  if (is_fused) CHECK(names_of(result.values()) == "x g y");
}

TEST_CASE("A product matches in any grouping", "[match]") {
  const auto body = GENERATE(as<std::string>{}, "p = Mul (x, h)  y = Mul (p, t)",
                             "p = Mul (t, h)  y = Mul (x, p)", "p = Mul (x, t)  y = Mul (h, p)");
  const Pattern pattern = on<Binary>("product", [](Rewriter& r, const Layer& root) -> Outcome {
    Any x;
    return r.match(root, 0.1 * x * tanh(x)) ? r.add(Unary{UnaryOp::sin}, {x}) : no_match;
  });
  const Graph graph =
      parse_body(17, "float[n] x", "h = Constant <value_float = 0.1> ()  t = Tanh (x) " + body);
  CHECK(layers_of(rewrite(graph, {pattern})) == "Unary(op=sin)");
}

Graph with_numbers(const std::string& body) {
  std::string numbers;
  for (const auto& [name, number] : {std::pair{"one", "1.0"},
                                     {"two", "2.0"},
                                     {"three", "3.0"},
                                     {"half", "0.5"},
                                     {"over", "1.0000001"},
                                     {"pi", "3.14159"},
                                     {"minus_half", "-0.5"}})
    numbers += text("{} = Constant <value_float = {}> ()  ", name, number);
  return parse_body(18, "float[n] a, float[n] b, float16[n] h, int64[n] i, int64[n] j", numbers + body);
}

TEST_CASE("Arithmetic is compared once it is multiplied out", "[match]") {
  using Formula = Form (*)(const Any& x, const Any& z);
  const Formula gate = [](const Any& x, const Any&) { return x / 2 * (1 + erf(x)); };
  const Formula sum = [](const Any& x, const Any& z) { return x + z; };
  const Formula quotient = [](const Any& x, const Any& z) { return x / z; };
  const Formula root = [](const Any& x, const Any& z) { return x / sqrt(z); };
  const Formula exact = [](const Any& x, const Any&) { return 3.14159265 * x; };
  const Formula rough = [](const Any& x, const Any&) { return about(3.14159265) * x; };
  const Formula choice = [](const Any& x, const Any& z) { return (exp(x) | tanh(x)) * (1 | z); };
  const Formula cast = [](const Any& x, const Any&) { return relu(maybe_cast(x)); };
  const Formula larger = [](const Any& x, const Any& z) { return binary<BinaryOp::max>(exp(x), z); };
  const Formula tested = [](const Any& x, const Any& z) {
    return x.where([](const Value& value) { return value.name() == "b"; }) * z;
  };
  const auto [formula, body, expected] = GENERATE_REF(table<Formula, std::string, std::string>({
      {gate, "e = Erf (a)  g = Add (e, one)  m = Mul (a, g)  y = Mul (half, m)", "a -"},
      {gate, "e = Erf (a)  m = Mul (e, a)  s = Sum (a, m)  y = Div (s, two)", "a -"},
      {gate, "p = Add (a, b)  e = Erf (p)  g = Add (e, one)  m = Mul (p, half)  y = Mul (g, m)", "p -"},
      {gate, "e = Erf (a)  g = Add (e, over)  m = Mul (a, g)  y = Mul (half, m)", ""},
      {gate, "e = Erf (a)  g = Add (e, one)  m = Mul (b, g)  y = Mul (half, m)", ""},
      // Terms that cancel have been rounded.
      {gate, "e = Erf (a)  f = Add (e, three)  g = Sub (f, two)  m = Mul (a, g)  y = Mul (half, m)", ""},
      {sum, "p = Mul (a, b)  y = Add (p, two)", "p two"},
      {sum, "y = Sub (a, b)", ""},
      {quotient, "p = Reciprocal (b)  y = Mul (p, a)", "a b"},
      {quotient, "p = Add (a, b)  y = Div (a, p)", "a p"},
      {quotient, "y = Div (i, j)", "i j"},
      {[](const Any& x, const Any& z) { return x * x / z; }, "p = Div (i, j)  y = Mul (p, i)", ""},
      {root, "p = Pow (b, minus_half)  y = Mul (a, p)", "a b"},
      {root, "p = Pow (b, half)  y = Mul (a, p)", ""},
      {exact, "y = Mul (a, pi)", ""},
      {rough, "y = Mul (a, pi)", "a -"},
      {choice, "y = Tanh (a)", "a -"},
      {choice, "p = Exp (a)  y = Mul (b, p)", "a b"},
      {choice, "p = Erf (a)  y = Mul (b, p)", ""},
      {cast, "p = Cast <to = 1> (h)  y = Relu (p)", "h -"},
      {cast, "y = Relu (a)", "a -"},
      {larger, "p = Exp (a)  y = Max (b, p)", "a b"},
      {larger, "p = Exp (a)  y = Min (b, p)", ""},
      {tested, "y = Mul (a, b)", "b a"},
      {tested, "y = Mul (a, a)", ""},
  }));
  CAPTURE(body);
  const Graph graph = with_numbers(body);
  const Any x;
  const Any z;
  const bool is_found = has_form(&graph.value("y"), formula(x, z));
  CHECK((is_found ? text("{} {}", x->name(), z ? z->name() : "-") : "") == expected);
  if (!is_found) CHECK((!x && !z));
}

TEST_CASE("A coefficient is made up of any constants, and a scalar is one of them", "[match]") {
  const auto [body, line, scalar] = GENERATE(table<std::string, std::string, std::string>({
      {"p = Add (a, three)  y = Div (p, two)", "0.5 a 1.5", ""},
      {"p = Mul (a, three)  y = Sub (one, p)", "-3 a 1", ""},
      {"p = Mul (a, b)  y = Mul (two, p)", "2 p 0", "two"},
      {"y = Relu (a)", "1 y 0", ""},
  }));
  CAPTURE(body);
  const Graph graph = with_numbers(body);
  const Any x;
  const Coefficient slope;
  const Coefficient offset;
  REQUIRE(has_form(&graph.value("y"), slope * x + offset));
  CHECK(text("{} {} {}", slope.number(), x->name(), offset.number()) == line);
  const Scalar factor;
  CHECK((has_form(&graph.value("y"), factor * Any{}) ? factor->name() : "") == scalar);
}

TEST_CASE("A variable keeps its value for the next match", "[match]") {
  const Graph graph = with_numbers("p = Exp (a)  q = Erf (b)  y = Erf (a)");
  const Any x;
  REQUIRE(has_form(&graph.value("p"), exp(x)));
  CHECK_FALSE(has_form(&graph.value("q"), erf(x)));
  CHECK(has_form(&graph.value("y"), erf(x)));
}

TEST_CASE("A value that doubles itself again and again is not multiplied out to its end", "[match]") {
  std::string body = "v0 = Add (a, b)";
  for (int i = 1; i < 64; ++i) body += text("  v{} = Mul (v{}, v{})", i, i - 1, i - 1);
  const Graph graph = with_numbers(body + "  y = Add (v63, v63)");
  CHECK_FALSE(has_form(&graph.value("y"), Any{} * Any{} + exp(Any{})));
}

}  // namespace
}  // namespace strata::test
