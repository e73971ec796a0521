#include "strata/passes/rewriter.hpp"

#include "strata/layers/elementwise.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/match.hpp"
#include "strata/targets/opset.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using namespace match;

/// Neg becomes a product with -1, and a product with -1 a difference from 0.
const std::vector<Pattern> two_steps{
    on<Unary>("neg",
              [](Rewriter& r, const Layer& root) -> Outcome {
                if (root.as<Unary>()->op != UnaryOp::neg) return no_match;
                return r.add(Binary{BinaryOp::mul}, {root.input(0), r.scalar(-1, root.input(0)->dtype())});
              }),
    on<Binary>("minus-one", [](Rewriter& r, const Layer& root) -> Outcome {
      Any x;
      if (root.as<Binary>()->op != BinaryOp::mul || !r.match(root, -1 * x)) return no_match;
      return r.add(Binary{BinaryOp::sub}, {r.scalar(0, x->dtype()), x});
    })};

std::string entries_of(const std::vector<Rewrite>& log) {
  Strings lines;
  for (const auto& [pattern, location, reason] : log)
    lines.push_back(text("{} at {}{}{}", pattern, location.node, reason.empty() ? "" : ": ", reason));
  return join(lines, "; ");
}

TEST_CASE("What a pattern adds is offered to the patterns, in subgraphs too", "[rewriter]") {
  const Graph graph = parse_body(17, "float[n] x, bool c", R"(
      a = Neg (x)
      y = If (c) <then_branch = t () => (u) { u = Neg (a) }, else_branch = e () => (v) { v = Identity (x) }>)");
  const Graph result = rewrite(graph, two_steps, {.most_sweeps = 1});
  CHECK(layers_of(result) == "Binary(op=sub) If(captures=2)");
  CHECK(names_of(result.layers()) == "a y");
  const auto branches = result.layers().back()->subgraphs();
  CHECK(layers_of(branches[0]) == "Binary(op=sub)");
  CHECK(names_of(branches[0].outputs()) == "u");
  CHECK(layers_of(branches[1]) == "Identity");
  CHECK(type_of(result) == "float[n]");
}

TEST_CASE("A layer that the target refused does not come back through another pattern", "[rewriter]") {
  const Pattern pattern = on<Binary>("swish", [](Rewriter& r, const Layer& root) {
    return r.add(Unary{UnaryOp::hard_swish}, {root.input(0)});
  });
  const int opset = GENERATE(13, 14);
  const Graph graph = parse_body(opset, "float[n] x", "y = Mul (x, x)");
  const OpsetTarget target{graph, opset};
  const Graph result = rewrite(graph, {pattern, pattern}, {.target = &target});
  CHECK(layers_of(result) == (opset == 13 ? "Binary(op=mul)" : "Unary(op=hard_swish)"));
}

TEST_CASE("Equal layers and constants merge, and every output keeps its name", "[rewriter]") {
  const auto [model, expected] = GENERATE(table<std::string, std::string>({
      {"m (float[n] x) => (y) { a = Abs (x)  b = Abs (x)  y = Sub (a, b) }", "Unary Binary(op=sub)"},
      {"m (float[n] x) => (y, z) { y = Abs (x)  z = Abs (x) }", "Unary Identity"},
      {"m (float[n] x) => (y) <float p = {1}, float q = {1}> { a = Add (x, p)  b = Add (q, x)  y = Sub (a, "
       "b) }",
       "Binary Binary(op=sub)"},
      {"m (float[n] x) => (y) <float p = {0.0}, float q = {-0.0}> { a = Div (x, p)  b = Div (x, q)  y = Sub "
       "(a, b) }",
       "Binary(op=div) Binary(op=div) Binary(op=sub)"},
      {"m (float[n] x) => (y) { a = Sub (x, x)  b = Sub (a, x)  c = Sub (x, a)  y = Add (b, c) }",
       "Binary(op=sub) Binary(op=sub) Binary(op=sub) Binary"},
      {"m (float[2] x) => (y) { a = Bernoulli (x)  b = Bernoulli (x)  y = Add (a, b) }",
       "Random(distribution=bernoulli) Random(distribution=bernoulli) Binary"},
  }));
  CAPTURE(model);
  const Graph graph = parse_graph(17, model);
  Graph result = rewrite(graph, {});
  CHECK(layers_of(result) == expected);
  CHECK(names_of(result.outputs()) == names_of(graph.outputs()));
  CHECK(result.validate().empty());
}

TEST_CASE("On request, nothing goes but what a pattern replaces", "[rewriter]") {
  const Graph graph = parse_graph(17, R"(m (float[n] x) => (y) <float spare = {1}> {
      dead = Neg (x)  a = Abs (x)  b = Abs (x)  c = Dropout (b)  y = Add (a, c) })");
  std::vector<Pattern> patterns = two_steps;
  patterns.push_back(on<Dropout>("dropout", [](Rewriter&, const Layer& root) { return root.input(0); }));
  const Graph result = rewrite(graph, patterns, {.merge = false, .preserve = true});
  CHECK(layers_of(result) == "Binary(op=sub) Unary Unary Identity Binary");
  for (const Value* value : graph.values()) CHECK(result.find(value->name()) != nullptr);
  CHECK(result.layers()[1]->op_type() == "Abs");
}

TEST_CASE("A replacement that is faulty or has another type is a bug, and never kept", "[rewriter]") {
  const Graph graph = parse_body(17, "float[2, 3] x", "y = Abs (x)");
  const auto reason_for = [&](const Descriptor& descriptor) {
    std::vector<Rewrite> log;
    const auto replace = [&](Rewriter& r, const Layer& root) { return r.add(descriptor, {root.input(0)}); };
    CHECK_THROWS_AS(rewrite(graph, {on<Unary>("bad", replace)}, {.check_patterns = true}), std::logic_error);
    const Graph result = rewrite(graph, {on<Unary>("bad", replace)}, {.log = &log, .check_patterns = false});
    CHECK(layers_of(result) == "Unary");
    CHECK(result.ok());
    return entries_of(log);
  };
  CHECK(reason_for(Transpose{}) == "bad at y: 'y' float[2, 3] would become a float[3, 2]");
  CHECK(reason_for(Flatten{7}) ==
        "bad at y: a new Flatten would be faulty: axis 7 is out of range for rank 2");
}

TEST_CASE("Patterns that never end are named", "[rewriter]") {
  const auto again = [](Rewriter& r, const Layer& root) { return r.add(Unary{}, {root.output()}); };
  CHECK_THROWS_WITH(rewrite(parse_body(17, "float[2] x", "y = Abs (x)"), {on<Unary>("again", again)}),
                    "the pattern 'again' rewrites without end");
}

TEST_CASE("Sizes are worked out by the fewest layers, and only once", "[rewriter]") {
  const Dim n = Dim::named("n", {0, limits::input_dim});
  const Dim h = Dim::named("h", {0, limits::input_dim});
  const auto [opset, entries, expected] = GENERATE_REF(table<int, Dims, std::string>({
      {17, {2, 3}, ""},
      {17, {n, 3, h}, "ShapeOf "},
      {17, {3, h}, "ShapeOf(start=1) "},
      {13, {3, h}, "ShapeOf Gather "},
      {17, {h, n}, "ShapeOf Gather "},
      {17, {n, 5}, "ShapeOf(end=1) Concat "},
      {17, {floor_div(n, 2), floor_div(h, 4)}, "ShapeOf Gather Binary(op=div) "},
      {17, {floor_div(h + 1, 2)}, "ShapeOf(start=2) Binary Binary(op=div) "},
      {17, {max(floor_div(h - 3, 2), 0)}, "ShapeOf(start=2) Binary Binary(op=div) Binary Variadic(op=max) "},
  }));
  CAPTURE(opset, to_string(Shape{entries}));
  const Pattern pattern = on<Unary>("sizes", [&entries = entries](Rewriter& r, const Layer&) {
    return r.add(Reduce{.keep_dims = false}, {r.add(Binary{}, {r.integers(entries), r.integers(entries)})});
  });
  const Graph result = rewrite(parse_body(opset, "float[n, 3, h] x, int64 k", "y = Abs (k)"), {pattern});
  CHECK(layers_of(result) == expected + "Binary Reduce(keep_dims=false)");
  const auto made = known_integers(result.layers().rbegin()[1]->input(0));
  for (const std::int64_t size : {0, 1, 2, 3, 8}) {
    for (std::size_t i = 0; i < entries.size(); ++i)
      CHECK(made.value().at(i).evaluate({{"n", size + 1}, {"h", size}}) ==
            entries[i].evaluate({{"n", size + 1}, {"h", size}}));
  }
}

TEST_CASE("A subgraph captures the tensor that tells a size, and drops what it no longer reads",
          "[rewriter]") {
  const Graph graph = parse_body(17, "float[n] x, int64 k, bool c", R"(
      y = If (c) <then_branch = t () => (u) { u = Abs (k) }, else_branch = e () => (v) { v = Neg (k) }>)");
  const auto size = [](Rewriter& r, const Layer&) { return r.integer(Dim::named("n")); };
  const Graph result = rewrite(graph, {on<Unary>("size", size)});
  REQUIRE(layers_of(result) == "If(captures=1)");
  CHECK(names_of(result.layers()[0]->inputs()) == "c x");
  for (const Graph& branch : result.layers()[0]->subgraphs()) CHECK(layers_of(branch) == "ShapeOf Gather");
  CHECK(type_of(result) == "int64[]");
}

}  // namespace
}  // namespace strata::test
