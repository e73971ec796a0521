#include "strata/graph/growing.hpp"

#include "strata/graph/copier.hpp"
#include "strata/layers/reshaping.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using detail::Copier;
using detail::GrowingGraph;
using detail::Premises;

/// Copies all of `original` into `growing`, one layer at a time.
Graph regrow(GrowingGraph& growing, const Graph& original) {
  Copier copier{original, growing.graph()};
  copier.copy(original.inputs());
  for (const Layer* layer : original.layers()) {
    copier.copy(*layer);
    REQUIRE(growing.infer_appended());
  }
  for (const Value* output : original.outputs()) growing.graph().add_output(copier.copy(output));
  return std::move(growing).finish();
}

const std::string branching = R"(
  model (float[n, 4] x, float[m, 4] z, bool c) => (y) {
    sum = Add(x, z)
    found = NonZero(sum)
    y = If(c) <then_branch = a () => (t) { t = Concat <axis = 0> (x, sum) },
               else_branch = b () => (e) { e = Concat <axis = 0> (sum, x) }>
  })";

TEST_CASE("A growing graph finds what inference of the whole graph finds", "[growing]") {
  const Graph original = parse_graph(18, branching);
  Graph expected = original;
  const Premises premises = GENERATE(Premises::for_reports, Premises::for_saving);
  REQUIRE(detail::infer(expected, premises));

  GrowingGraph growing{original, premises};
  const Graph grown = regrow(growing, original);
  for (const Value* value : expected.values()) CHECK(grown.value(value->name()).type() == value->type());
  CHECK(std::ranges::equal(grown.requirements(), expected.requirements()));
  CHECK(grown.requirements().size() == 1);
}

TEST_CASE("A subgraph grows from the types that its layer gave it", "[growing]") {
  const Graph original = parse_graph(18, branching);
  GrowingGraph outer{original, Premises::for_reports};
  Copier copier{original, outer.graph()};
  for (const Layer* layer : original.layers()) copier.copy(*layer);
  REQUIRE(outer.infer_appended());

  const Graph& branch = outer.graph().layers().back()->subgraphs()[0];
  GrowingGraph inner{outer, branch};
  inner.assume("the moon is round");
  CHECK(type_of(regrow(inner, branch), "t") == "float[n + max(m, n), 4]");

  Graph whole = std::move(outer).finish();
  whole.infer();
  CHECK(join(whole.assumptions()) == "the moon is round");
}

TEST_CASE("Undoing leaves no trace of what was appended", "[growing]") {
  const Graph original = parse_body(18, "float[n] x, float[m] z", "y = Add(x, z)");
  GrowingGraph growing{original, Premises::for_reports};
  Graph& graph = growing.graph();
  Copier copier{original, graph};
  const Values inputs = copier.copy(original.inputs());
  growing.infer_appended();
  const GrowingGraph::Mark mark = growing.mark();

  const Value* sum = graph.clone(original.layers()[0], inputs)->output();
  REQUIRE(growing.infer_appended());
  CHECK(graph.find("y") == sum);
  graph.add(Transpose{.permutation = {1, 0}}, {sum}, "bad");
  CHECK_FALSE(growing.infer_appended());

  growing.undo(mark);
  CHECK(graph.ok());
  CHECK(graph.layers().empty());
  CHECK(graph.requirements().empty());
  CHECK_FALSE(graph.incomplete_from());
  CHECK(graph.find("y") == nullptr);
  CHECK(inputs[0]->consumers().empty());

  graph.clone(original.layers()[0], inputs);
  REQUIRE(growing.infer_appended());
  CHECK(graph.requirements().size() == 1);
}

TEST_CASE("What is saved rests on no default and on no needless declaration", "[growing]") {
  const std::string last = "<int64[1] a = {-1}, int64[1] b = {99999999999}> { y = Slice(x, a, b) }";
  const auto [model, range, reported,
              saved] = GENERATE_COPY(table<std::string, std::optional<Bounds>, std::string, std::string>({
      {"m (float[n] x) => (y) " + last, {}, "float[1]", "float[n - max(0, n - 1)]"},
      {"m (float[n] x) => (y) " + last, Bounds{1, limits::input_dim}, "float[1]", "float[1]"},
      {"m (float[n] x) => (y) " + last, Bounds{1, 8}, "float[1]", "float[1]"},
      {"m (float[n] x, int64[1] s) => (y) <int64[1] s = {3}> { y = ConstantOfShape(s) }",
       {},
       "float[3]",
       "float[u0]"},
      {"m (float[n] x, int64[1] s) => (float[3] y) { y = ConstantOfShape(s) }", {}, "float[3]", "float[u0]"},
      {"m (float[n] x) => (float[3] y) { t = custom.Op(x) y = Relu(t) }", {}, "float[3]", "float[3]"},
  }));
  CAPTURE(model);
  ParseOptions options;
  if (range) options.dims["n"] = *range;
  Graph graph = parse_graph(18, model, options);
  CHECK(type_of(graph) == reported);
  REQUIRE(detail::infer(graph, Premises::for_saving));
  CHECK(type_of(graph) == saved);

  Graph copy = graph;
  copy.infer();
  CHECK(type_of(copy) == saved);
  detail::infer(copy, Premises::for_reports);
  CHECK(type_of(copy) == reported);
}

}  // namespace
}  // namespace strata::test
