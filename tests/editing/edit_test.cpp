// tests/python has more cases, and runs the results.

#include "strata/editing/edit.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/editing/composing.hpp"
#include "strata/editing/finding.hpp"
#include "strata/writer/save.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Change = std::function<void(Edit&, const Graph&)>;

Graph classifier() {
  return parse_graph(13, R"(model (float[n, 2] x) => (y) <float[2, 3] w = {1, 2, 3, 4, 5, 6}> {
    a = Relu (x)  b = Gemm (a, w)  y = Softmax (b) })");
}

/// The inputs, operators and outputs of the graph once it is saved.
std::string summary(const Graph& graph) {
  const Graph saved = parse_bytes(Bytes::owning(to_bytes(graph)));
  Strings parts;
  for (const Value* input : saved.inputs()) parts.push_back(to_string(*input));
  for (const Layer* layer : saved.layers()) parts.push_back(operator_of(*layer));
  for (const Value* output : saved.outputs()) parts.push_back(to_string(*output));
  return join(parts, " ");
}

Tensor ones(std::int64_t rows, std::int64_t columns) {
  return Tensor::of(Shape{rows, columns}, std::vector<float>(static_cast<std::size_t>(rows * columns), 1));
}

}  // namespace

TEST_CASE("An edit gives a new graph, and leaves its own as it is", "[edit]") {
  const auto [change, expected] = GENERATE(table<Change, std::string>({
      {[](Edit& e, const Graph& g) { e.set_outputs({{"z", e.op("Mul", {&g.value("a"), 2})}}); },
       "'x' float[n, 2] Relu Mul 'z' float[n, 2]"},
      {[](Edit& e, const Graph& g) { e.replace(&g.value("w"), e.constant(ones(2, 5))); },
       "'x' float[n, 2] Relu Gemm Softmax 'y' float[n, 5]"},
      {[](Edit& e, const Graph& g) { e.replace(&g.value("y"), e.op("Mish", {&g.value("y")})); },
       "'x' float[n, 2] Relu Gemm Softmax Softplus Tanh Mul 'y' float[n, 3]"},
      {[](Edit& e, const Graph& g) {
         const Value* bytes = e.add_input("bytes", {DataType::uint8, {Dim::named("m"), 2}});
         e.replace(&g.value("x"), e.op("Cast", {bytes}, {{"to", "float"}}));
       },
       "'bytes' uint8[m, 2] Cast Relu Gemm Softmax 'y' float[m, 3]"},
      {[](Edit& e, const Graph& g) {
         e.replace(&g.value("b"), e.add({.type = "Head", .domain = "acme"}, {&g.value("x")}).front());
       },
       "'x' float[n, 2] Head Softmax 'y' float[n, 3]"},
      {[](Edit& e, const Graph& g) { e.set_attributes(g.value("b").producer(), {{"transA", 1}}); },
       "'x' float[n, 2] Relu Gemm Softmax 'y' float[2, 3]"},
      {[](Edit& e, const Graph& g) { e.remove(find_layers(g, {.op = "Ge*"}).at(0)); },
       "'x' float[n, 2] Relu Softmax 'y' float[n, 2]"},
  }));
  const Graph graph = classifier();
  Edit edit{graph};
  change(edit, graph);
  CHECK(summary(edit.commit()) == expected);
  CHECK(summary(graph) == summary(classifier()));
}

TEST_CASE("A mistake in an edit throws, and changes nothing", "[edit]") {
  const auto [change, message] = GENERATE(table<Change, std::string>({
      {[](Edit& e, const Graph& g) { e.op("Softmax", {&g.value("x")}, {{"axis", 2}}); }, "axis 2"},
      {[](Edit& e, const Graph& g) { e.replace(&g.value("w"), e.constant(ones(3, 3))); },
       "error[shape-mismatch] b (Gemm)"},
      {[](Edit& e, const Graph& g) { e.replace(&g.value("a"), &g.value("y")); }, "error[cycle]"},
      {[](Edit& e, const Graph& g) { e.remove_input(&g.value("x")); }, "the input 'x' is needed"},
      {[](Edit& e, const Graph& g) { e.rename(&g.value("a"), "y"); }, "another tensor is named 'y'"},
      {[](Edit& e, const Graph& /*g*/) { e.op("Relu", {&classifier().value("x")}); }, "of another graph"},
      {[](Edit& e, const Graph& /*g*/) { e.remove(nullptr); }, "a layer is needed"},
  }));
  const Graph graph = classifier();
  Edit edit{graph};
  CHECK_THROWS_WITH(change(edit, graph), ContainsSubstring(message));
  edit.rename(&graph.value("b"), "logits");
  CHECK(summary(edit.commit()) == summary(graph));
}

TEST_CASE("Models of two opsets merge, and split again", "[edit]") {
  const Graph head =
      parse_graph(18, "model (float[m, 3] y, float[n] x) => (z) { b = Neg (y)  z = Add (b, x) }");
  const Graph whole = merge(classifier(), head, connections_by_name(classifier(), head));
  CHECK(summary(whole) == "'x' float[n, 2] 'x_2' float[n_2] Relu Gemm Softmax Neg Add 'z' float[n, 3]");

  const std::vector<Graph> stages = split(whole, {{"b"}});
  REQUIRE(stages.size() == 2);
  CHECK(summary(stages[0]) == "'x' float[n, 2] Relu Gemm 'b' float[n, 3]");
  CHECK(summary(stages[1]) == "'x_2' float[n_2] 'b' float[n, 3] Softmax Neg Add 'z' float[n, 3]");
}

TEST_CASE("A pattern finds and adds layers by ONNX's names", "[edit]") {
  const auto is_softmax = match::is_operator("Softmax", {{"axis", -1}});
  const auto to_plugin = [&](Rewriter& r, const Layer& root) -> Outcome {
    if (!is_softmax(root)) return no_match;
    return RewriteBuilder{r}.add({.type = "Own", .domain = "acme"}, {root.input(0), 0.5});
  };
  CHECK(summary(rewrite(classifier(), {{.name = "own", .rewrite = to_plugin}})) ==
        "'x' float[n, 2] Relu Gemm Own 'y' float[n, 3]");
}

}  // namespace strata::test
