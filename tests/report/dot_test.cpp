#include "strata/report/dot.hpp"

#include <sstream>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/passes/excerpt.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string dot(const Graph& graph, const DotOptions& options = {}) {
  std::ostringstream out;
  write_dot(out, graph, options);
  return out.str();
}

Graph chain() {
  return parse_body(17, "float[n, 4] x", R"(
      w = Constant <value = float[4] {1, 2, 3, 4}> ()
      [first] a = Add (x, w)
      [second] b = LeakyRelu <alpha = 0.5> (a)
      [measure] size = Shape (a)
      [third] c = Neg (b)
      [fourth] d = Reshape (c, size)
      [fifth] y = Mul (d, w))");
}

}  // namespace

TEST_CASE("A picture shows layers and types, with constants and shapes inside the boxes", "[dot]") {
  const std::string picture = dot(chain());
  CHECK_THAT(picture, ContainsSubstring("<b>Unary.leaky_relu</b>") && ContainsSubstring("0.5"));
  CHECK_THAT(picture, ContainsSubstring("layer0 -> layer1 [label=<  float&#91;n, 4&#93;>]"));
  CHECK_THAT(picture, ContainsSubstring(">w float&#91;4&#93;<") && ContainsSubstring(">&#91;n, 4&#93;<"));
  CHECK_THAT(picture, !ContainsSubstring("ShapeOf"));
}

TEST_CASE("A fault is drawn, also in shape arithmetic or a subgraph", "[dot]") {
  const std::string body = GENERATE(
      "y = MatMul (x, x)", "s = Shape (x) i = Constant <value_int = 7> () g = Gather (s, i) y = Relu (x)",
      "y = If (c) <then_branch = a () => (p) { p = MatMul (x, x) }, else_branch = b () => (q) { q = MatMul "
      "(x, x) }>");
  CHECK_THAT(dot(parse_body(17, "float[2, 3] x, bool c", body)), ContainsSubstring(">error&#91;"));
}

TEST_CASE("Frames hold their layers", "[dot]") {
  const Graph graph = chain();
  CHECK_THAT(dot(graph, {.frames = {{"npu", {graph.layers()[0], graph.layers()[1], graph.layers()[2]}}}}),
             ContainsSubstring("<b>npu</b>") && ContainsSubstring("; layer0; layer1; }"));
}

TEST_CASE("Neighbours are found along data edges", "[dot]") {
  const auto [name, depth, expected] = GENERATE(table<std::string, std::size_t, std::string>({
      {"second", 0, "second"},
      {"second", 1, "first, second, third"},
      {"first", 1, "first, second"},
      {"fifth", 1, "fourth, fifth"},
      {"fourth", 1, "third, fourth, fifth"},
      {"b", 0, "second"},
      {"b", 1, "second, third"},
      {"x", 2, "first, second"},
      {"w", 1, "first, fifth"},
      {"measure", 1, "first, second, measure, fourth"},
      {"x", 1000, "first, second, third, fourth, fifth"},
  }));
  CAPTURE(name, depth);
  const Graph graph = chain();
  Strings names;
  for (const Layer* layer : layers_around(graph, name, depth)) names.emplace_back(layer->name());
  CHECK(join(names) == expected);
}

TEST_CASE("The many readers of one tensor are not each other's neighbours", "[dot]") {
  const Graph graph = parse_body(
      21, "float[2] x", "m = Abs (x)  a = Neg (m)  b = Neg (m)  c = Neg (m)  d = Neg (m)  y = Neg (m)");
  CHECK(layers_around(graph, "a", 1).size() == 2);
  CHECK(layers_around(graph, "a", 9).size() == 2);
  CHECK(layers_around(graph, "m", 1).size() == 6);
  CHECK_THAT(dot(graph, {.highlighted = {graph.layers()[1]}}), ContainsSubstring("layer1 [peripheries=2]"));
}

TEST_CASE("An excerpt is a valid graph whose interface is the cut edges", "[dot]") {
  const Graph graph = chain();
  Graph part = excerpt(graph, layers_around(graph, "second", 0));
  CHECK(part.validate().empty());
  REQUIRE((part.inputs().size() == 1 && part.outputs().size() == 1));
  CHECK(to_string(*part.inputs()[0]) == "'a' float[n, 4]");
  CHECK(to_string(*part.outputs()[0]) == "'b' float[n, 4]");
  CHECK_THROWS_AS(layers_around(graph, "absent", 1), std::out_of_range);
  CHECK_THROWS_AS(excerpt(part, graph.layers()), std::invalid_argument);
}

TEST_CASE("An excerpt has the requirements of its layers, and says that there may be more", "[excerpt]") {
  const Graph graph =
      parse_body(21, "float[1, 1, h, w] x", R"(a = SpaceToDepth <blocksize = 2> (x)  y = Abs (a))");
  CHECK(excerpt(graph, graph.layers().first(1)).requirements().size() == 2);
  CHECK_FALSE(excerpt(graph, graph.layers()).incomplete_from());
  CHECK(excerpt(graph, graph.layers().last(1)).incomplete_from() == graph.layers().back()->location());
}

}  // namespace strata::test
