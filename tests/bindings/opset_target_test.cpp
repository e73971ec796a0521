#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/targets/opset.hpp"
#include "support/models.hpp"

namespace strata {
namespace {

using Catch::Matchers::ContainsSubstring;

const Layer& last_layer(const Graph& graph) { return *graph.layers().back(); }

TEST_CASE("A graph has one opset", "[opset]") {
  const auto [imports, function, expected] = GENERATE(table<std::string, std::string, int>({
      {R"("" : 13)", "", 13},
      {R"("" : 11, "ai.onnx" : 17)", "", 17},
      {R"("local" : 1)", R"(<domain: "local", opset_import: ["" : 11]> f (a) => (b) { b = Abs (a) })", 11},
  }));
  const Graph graph =
      parse_text(text("<ir_version: 8, opset_import: [{}]> model (float[2] x) => (y) ", imports) +
                 (function.empty() ? "{ y = Abs (x) }" : "{ y = local.f (x) }") + function);
  REQUIRE(graph.ok());
  CHECK(opset_of(graph) == expected);
  CHECK(OpsetTarget{graph}.opset() == expected);
  CHECK(OpsetTarget{graph, 20}.opset() == 20);
  CHECK(opset_of(Graph{}) == 21);
}

TEST_CASE("An opset says why it lacks a layer", "[opset]") {
  const auto [inputs, body, opset, reason] = GENERATE(table<std::string, std::string, int, std::string>({
      {"float[2] x", "y = Gelu (x)", 20, ""},
      {"float[2] x", "y = Gelu (x)", 19, "its operator needs opset 20"},
      {"float[2, 4] x, float[4] s", "y = RMSNormalization (x, s)", 22, "its operator needs opset 23"},
      {"int8[2] x", "y = Relu (x)", 14, ""},
      {"int8[2] x", "y = Relu (x)", 13, "in this opset it must be one of float"},
      {"float[2] x", "y = Concat <axis = -1> (x, x)", 10, "negative axis"},
      {"float[2] x", "y = com.microsoft.QuickGelu (x)", 13, ""},
  }));
  CAPTURE(body, opset);
  const Graph graph = test::parse_body(23, inputs, body);
  const OpsetTarget target{graph, opset};
  for (int asked = 0; asked < 2; ++asked) {  // The second answer is remembered.
    const Support support = target.supports(last_layer(graph));
    CHECK(support.supported == reason.empty());
    CHECK_THAT(support.reason, ContainsSubstring(reason));
  }
}

TEST_CASE("An answer that depends on a constant is not given for an input", "[opset]") {
  const Graph graph = test::parse_body(13, "float[2] x, int64[1] given",
                                       "fixed = Constant <value_ints = [0]> ()  a = Unsqueeze (x, given)"
                                       "b = Unsqueeze (x, fixed)  y = Unsqueeze (b, given)");
  const OpsetTarget target{graph, 11};
  for (const Layer* layer : graph.layers())
    CHECK(target.supports(*layer).supported == (layer->output()->name() == "b"));
}

TEST_CASE("An opset does not prefer what runs more slowly than its parts", "[opset]") {
  const Graph graph = test::parse_body(24, "float[2] x", "a = Gelu (x)  y = Swish (a)");
  const OpsetTarget target{graph};
  CHECK(target.prefers(*graph.layers().front()).supported);
  CHECK(target.supports(last_layer(graph)).supported);
  CHECK_THAT(target.prefers(last_layer(graph)).reason, ContainsSubstring("more slowly"));
}

}  // namespace
}  // namespace strata
