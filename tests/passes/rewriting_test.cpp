#include "strata/layers/elementwise.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/lower.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

void check_same_interface(const Graph& before, Graph after) {
  CHECK(join(after.validate(), "\n").empty());
  CHECK(names_of(after.inputs()) == names_of(before.inputs()));
  REQUIRE(names_of(after.outputs()) == names_of(before.outputs()));
  for (std::size_t i = 0; i < before.outputs().size(); ++i)
    CHECK(to_string(*after.outputs()[i]) == to_string(*before.outputs()[i]));
}

TEST_CASE("Folding drops Identity, dead layers and shape arithmetic", "[fold]") {
  const auto [model, expected] = GENERATE(table<std::string, std::string>({
      {"m (float[n] x) => (y) { a = Identity (x)  b = Abs (a)  c = Identity (b)  y = Identity (c) }",
       "Unary"},
      {"m (float[n] x, float[2] unused) => (y) { dead = Neg (x)  y = Abs (x) }", "Unary"},
      {"m (float[n] x) => (y) { y = Identity (x) }", "Identity"},
      {"m (float[n] x) => (y, z) { y = Abs (x)  z = Identity (y) }", "Unary Identity"},
      {"m (float[n] x) => (y, z) { a = Abs (x)  y = Identity (a)  z = Identity (a) }", "Unary Identity"},
      {"m (float[n] x) => (x) { a = Abs (x) }", ""},
      {"m (float[n, 3] x) => (y) { y = Shape (x) }", ""},
      {"m (float[n, 3] x) => (y) { s = Size (x)  y = Cast <to = 1> (s) }", "Cast(to=float)"},
      {"m (float[n] x) => (y) { i = NonZero (x)  y = Shape (i) }", "NonZero ShapeOf"},
      {"m (float[n] x) => (float[n, 2] y) { a = custom.Thing (x)  y = Identity (a) }",
       "Opaque(domain=custom, op_type=Thing)"},
  }));
  CAPTURE(model);
  const Graph graph = parse_graph(21, model);
  const Graph folded = fold(graph);
  CHECK(layers_of(folded) == expected);
  CHECK(layers_of(fold(folded)) == expected);
  check_same_interface(graph, folded);
}

TEST_CASE("Formulas and constants stand where shape arithmetic was", "[fold]") {
  const Graph graph = parse_body(
      21, "float[n, h, 16] x",
      ints("k", {1, 2, 8}) + ints("f", {2, 4, 2}) +
          "s = Shape (x)  q = Div (s, k)  target = Mul (q, f)  r = ConstantOfShape (target)"
          " d = Shape <start = 2> (x)  g = Cast <to = 1> (d)  scale = Sqrt (g)  y = Div (r, scale)");
  const Graph folded = fold(graph);
  REQUIRE(layers_of(folded) == "Fill Binary(op=div)");
  CHECK(folded.value("target").role() == Role::formula);
  CHECK(join(*known_integers(&folded.value("target"))) == "2 * n, 4 * (h // 2), 4");
  CHECK(*folded.value("scale").tensor() == Tensor::list<float>({4}));
  CHECK(folded.find("k") == nullptr);
  check_same_interface(graph, folded);
}

TEST_CASE("Nothing that rests on an input's default is folded", "[fold]") {
  const Graph graph = parse_graph(21, R"(m (float[6] x, int64[2] s) => (y) <int64[2] s = {2, 3}> {
      r = Reshape (x, s)  y = Shape (r) })");
  const Graph folded = fold(graph);
  CHECK(layers_of(folded) == "Reshape ShapeOf");
  CHECK(to_string(folded.value("r").type()) == "float[2, 3]");
}

TEST_CASE("Subgraphs are rewritten, but not for what only holds in a loop's first round", "[fold]") {
  const Graph graph = parse_body(21, "float[n, 2] x, int64 count", R"(
      y = Loop (count, "", x) <body = body (int64 i, bool go, state) => (more, next) {
        more = Identity (go)  outer = Shape (x)  inner = Shape (state)
        a = Reshape (x, outer)  b = Reshape (state, inner)  c = Identity (b)  d = Flatten (a)
        next = Concat <axis = 0> (c, d) }>)");
  const Graph result = lower(fold(graph));
  CHECK(layers_of(result.layers().back()->subgraphs().front()) ==
        "ShapeOf Reshape Reshape Reshape(allow_zero=true) Concat");
  check_same_interface(graph, result);
}

TEST_CASE("A pass hides no error", "[fold]") {
  const Graph graph = parse_body(21, "float[2] x, float[3] z", "dead = Add (x, z)  y = Flatten (x)");
  for (const Graph& result : {fold(graph), lower(graph)}) {
    CHECK_FALSE(result.ok());
    CHECK(diagnostics_of(result) == diagnostics_of(graph));
  }
}

TEST_CASE("A pass follows edits, and does not recurse on a long graph", "[fold]") {
  Graph graph;
  const Value* value = graph.add_input("x", {DataType::float32, {2}});
  for (int i = 0; i < 100'000; ++i) value = graph.add(Identity{}, {value}, std::to_string(i));
  graph.add_output(graph.add(Unary{}, {value}, "y"));
  const Graph folded = fold(graph);
  CHECK(layers_of(folded) == "Unary");
  CHECK(type_of(folded) == "float[2]");
}

TEST_CASE("Lowering writes down the target of a Reshape", "[lower]") {
  const std::string found = "f = NonZero (x)  t = Transpose (f)";
  const auto [inputs, body, target, reshape] =
      GENERATE_REF(table<std::string, std::string, std::string, std::string>({
          {"float[n, 3] x", ints("a", {0, -1}) + "y = Unsqueeze (x, a)", "1, n, 3, 1",
           "Reshape(allow_zero=true)"},
          {"float[1, 3, 1] x", "y = Squeeze (x)", "3", "Reshape"},
          {"float[1] x", "y = Squeeze (x)", "", "Reshape"},
          {"float[n, c, 4] x", "y = Flatten (x)", "n, 4 * c", "Reshape(allow_zero=true)"},
          {"float[2, 0] x", ints("a", {0}) + "y = Unsqueeze (x, a)", "1, 2, 0", "Reshape(allow_zero=true)"},
          {"float[n, 3] x", found + ints("a", {0}) + "y = Unsqueeze (t, a)", "1, -1, 2", "Reshape"},
          {"float[n, 3] x", found + ints("a", {1}) + "y = Unsqueeze (t, a)", "0, 1, 2", "Reshape"},
      }));
  CAPTURE(body);
  const Graph graph = parse_body(21, inputs, body);
  const Graph lowered = lower(graph);
  REQUIRE(layers_of(lowered).ends_with(reshape));
  CHECK(join(*known_integers(lowered.layers().back()->input(1))) == target);
  check_same_interface(graph, lowered);
}

TEST_CASE("Lowering works out during the run what it cannot write down", "[lower]") {
  const std::string grid = "r = Expand (x, s)";
  const auto [body, expected] = GENERATE_REF(table<std::string, std::string>({
      {grid + ints("a", {0}) + "y = Unsqueeze (r, a)",
       "Expand ShapeOf Concat Gather Reshape(allow_zero=true)"},
      {grid + ints("a", {0}) + "y = Squeeze (r, a)", "Expand ShapeOf Concat Gather Reshape(allow_zero=true)"},
      {grid + "y = Flatten <axis = -1> (r)",
       "Expand ShapeOf(end=-1) ShapeOf(start=-1) Reduce(op=prod) Reduce(op=prod) Concat "
       "Reshape(allow_zero=true)"},
      {"y = Unsqueeze (x, s)", "ExpandDims"},
  }));
  CAPTURE(body);
  const Graph graph = parse_body(21, "float[1] x, int64[3] s", body);
  CHECK(layers_of(lower(graph)) == expected);
  check_same_interface(graph, lower(graph));
}

TEST_CASE("A new value takes no name that is in use", "[lower]") {
  const Graph graph = parse_body(21, R"(float[2, 3] x, float[1] "y:shape")", "y = Flatten (x)");
  check_same_interface(graph, lower(graph));
}

TEST_CASE("A folded graph keeps the assumptions of the layers that are gone", "[fold]") {
  const Graph graph = parse_body(21, "float[n] x", R"(
      s = Shape (x)  f = Cast <to = 1> (s)  h = Constant <value_float = 0.5> ()  m = Mul (f, h)
      t = Cast <to = 7> (m)  y = ConstantOfShape (t))");
  const Graph folded = fold(graph);
  REQUIRE(layers_of(folded) == "Fill");
  REQUIRE(graph.assumptions().size() == 1);
  CHECK(join(folded.assumptions()) == graph.assumptions().front());
}

}  // namespace
}  // namespace strata::test
