#include "strata/targets/engine.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/passes/simplify.hpp"
#include "strata/targets/opset.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

std::string reasons_of(const std::string& description, const Graph& graph) {
  Strings reasons;
  for (const Obstacle& obstacle : Engine::parse(description).obstacles(graph))
    reasons.push_back(obstacle.reason);
  return join(reasons, "; ");
}

TEST_CASE("A description limits an operator's versions, dtypes, constants and forms", "[engine]") {
  const auto [row, expected] = GENERATE(table<std::string, std::string>({
      {R"("Relu": {})", "it has no Conv"},
      {R"("Conv": {})", ""},
      {R"("Conv": {"versions": {"max": 11}})", ""},
      {R"("Conv": {"versions": [1, 22]})", "it has no kernel for Conv 11"},
      {R"("Conv": {"dtypes": {"W": "float16"}})", "its Conv takes no float as W"},
      {R"("Conv": [{"dtypes": {"W": "float16"}}, {"dtypes": {"Y": ["float"]}}])", ""},
      {R"("Conv": {"constant": "B"})", ""},
      {R"("Conv": {"constant": ["W"]})", "its Conv needs a constant as W"},
      {R"("Conv": {"avoid": [{"strides.max": {"min": 2}, "X.rank": 3}]})",
       "its Conv fails where X.rank is 3 and strides.max is at least 2"},
      {R"("Conv": {"avoid": [{"strides.max": {"min": 2}, "X.rank": 4}]})", ""},
      {R"("Conv": {"avoid": [{"symmetric_pads": false}]})", "its Conv fails where symmetric_pads is false"},
      {R"("Conv": {"avoid": [{"group.written": true}, {"B.given": true}, {"fixed": true}]})", ""},
  }));
  CAPTURE(row);
  const Graph graph = parse_body(17, "float[n, 2, 8] x, float[4, 2, 3] w",
                                 R"(y = Conv <strides = [2], auto_pad = "SAME_UPPER"> (x, w))");
  CHECK(reasons_of(R"({"operators": {)" + row + "}}", graph) == expected);
}

TEST_CASE("A description limits the file as a whole", "[engine]") {
  const auto [keys, expected] = GENERATE(table<std::string, std::string>({
      {R"("opset": {"min": 17, "max": 17})", ""},
      {R"("opset": {"max": 13})", "it reads opsets up to 13, and the model has 17"},
      {R"("opset": {"min": 18})", "it reads opsets from 18 on, and the model has 17"},
      {R"("ir_version": {"max": 4})", "it reads IR versions up to 4, and the model has 10"},
      {R"("fixed_sizes": true)",
       "it needs fixed sizes, and the input 'x' float[n, 2] is dynamic; add --dim n=N"},
      {R"("avoid": [{"rank": 2}])", "its Relu fails where rank is 2"},
  }));
  CHECK(reasons_of(R"({"operators": {"Relu": {}}, )" + keys + "}",
                   parse_body(17, "float[n, 2] x", "y = Relu (x)")) == expected);
}

TEST_CASE("An engine may give no constant as an output", "[engine]") {
  const Graph graph = parse_body(17, "float[2] x", ints("y", {1}));
  CHECK(reasons_of(R"({"operators": {}})", graph).empty());
  CHECK(reasons_of(R"({"operators": {}, "constant_outputs": false})", graph) ==
        "it gives no constant as an output, and 'y' int64[1] is one");
}

TEST_CASE("An engine that folds constants needs no operator for them", "[engine]") {
  const std::string folding = R"({"folds_constants": true, "operators": {"Reshape": {}}})";
  const std::string body = "s = Shape (x)  y = Reshape (x, s)";
  CHECK(reasons_of(folding, parse_body(17, "float[3, 2] x", body)).empty());
  CHECK(reasons_of(folding, parse_body(17, "float[n, 2] x", body)) == "it has no Shape");
}

TEST_CASE("A description extends another, row by row", "[engine]") {
  const Graph graph = parse_body(17, "float[2] x", "a = Abs (x)  b = Neg (a)  y = Relu (b)");
  CHECK(reasons_of(R"({"extends": "onnxruntime"})", graph).empty());
  CHECK(reasons_of(R"({"extends": "onnxruntime", "operators": {"Abs": null, "Neg": {"versions": 6}}})",
                   graph) == "it has no Abs; it has no kernel for Neg 13");
  CHECK(reasons_of(R"({"extends": "onnxruntime", "layers": {"Unary": {"fields": {"op": ["abs", "neg"]}}}})",
                   graph) == "op is relu, but must be abs or neg");
}

TEST_CASE("A mistake in the operators of a description is named with its place", "[engine]") {
  const auto [json, expected] = GENERATE(table<std::string, std::string>({
      {R"({"operators": {"Convolution": {}}})", "operators.Convolution: ONNX has no such operator"},
      {R"({"operators": {"Conv": {"dtypes": {"x": "float"}}}})",
       "operators.Conv.dtypes.x: there is no such key"},
      {R"({"operators": {"Conv": {"dtypes": {"X": "f32"}}}})", R"(operators.Conv.dtypes.X: found "f32")"},
      {R"({"operators": {"Conv": [{}, {"constant": ["Q"]}]}})", "operators.Conv[1].constant[0]: found"},
      {R"({"operators": {"Conv": {"avoid": [{"stride": 2}]}}})",
       "operators.Conv.avoid[0].stride: there is no such fact, but there is strides.length"},
      {R"({"operators": {"Conv": {"avoid": [{}]}}})",
       "operators.Conv.avoid[0]: a form needs at least one fact"},
      {R"({"operators": {"Conv": {"avoid": {"rank": 3}}}})", "operators.Conv.avoid: found an object"},
      {R"({"operators": {}, "opset": {"min": 13, "max": 11}})",
       "opset: min, preferred and max must be in this order"},
      {R"({"operators": {}, "opset": 13})", "opset: found 13, but needs an object"},
      {R"({"operators": {}, "ranks": 4})", "ranks: it needs the key layers"},
      {R"({"operators": {}, "format_version": 3})", "format_version: found 3, but needs 1 or 2"},
      {R"({"extends": "onnxruntime:0.1"})",
       "no target or file is called 'onnxruntime:0.1'; there are onnxruntime:1.16"},
  }));
  CHECK_THROWS_WITH(Engine::parse(json), StartsWith(expected));
}

TEST_CASE("Each engine that comes with Strata loads, and prints as a description that says the same",
          "[engine]") {
  for (const std::string& name : engine_names()) {
    CHECK(Engine::load(name).name() == name);
    CHECK(Engine::parse(description_of(name)).limits().greatest_opset ==
          Engine::load(name).limits().greatest_opset);
  }
  CHECK(Engine::load("opencv").name() == "opencv:5.1");
  CHECK(Engine::load("onnxruntime:1.16.3").name() == "onnxruntime:1.16");
  CHECK_FALSE(Engine::load("tensorrt").limits().is_tested);
}

TEST_CASE("Simplifying for an engine takes its opset, its fusions, and the parts of what it lacks",
          "[engine]") {
  const Graph graph = parse_body(20, "float[n, 8] x", "a = Gelu (x)  y = Relu (a)");
  const Engine old = Engine::load("onnxruntime:1.16");
  const Graph decomposed = simplify(graph, {.target = &old});
  CHECK(opset_of(decomposed) == 19);
  CHECK_THAT(layers_of(decomposed), ContainsSubstring("Unary(op=erf)"));
  CHECK(layers_of(simplify(decomposed, {.target = &usual_engine()})) == "Unary(op=gelu) Unary(op=relu)");
}

TEST_CASE("An opset is left if the engine has no kernel in it", "[engine]") {
  const Graph graph = parse_body(15, "float[n] x", "y = RandomNormalLike (x)");
  CHECK(opset_of(simplify(graph, {.target = &usual_engine()})) == 21);
}

TEST_CASE("What an engine cannot run is named, and support tells what simplifying removes", "[engine]") {
  const Graph graph = parse_body(17, "float[2, 2] x", "[idle] a = Identity (x)  [hard] y = Det (a)");
  const Engine engine =
      Engine::parse(R"({"name": "small", "opset": {"max": 13}, "operators": {"Relu": {}}})");
  CHECK_THROWS_WITH(simplify(graph, {.target = &engine}),
                    "small cannot run this model: hard (Det): it has no Det");
  CHECK(layers_of(simplify(graph, {.target = &engine, .allow_unsupported = true})) == "MatrixFunction");

  const Fitness found = fitness(graph, engine);
  Strings causes;
  for (const Fitness::Cause& cause : found.causes)
    causes.push_back(text("{} {}", cause.location.value_or(Location{"file"}).node, cause.is_removable));
  CHECK(join(causes) == "file 1, idle 1, hard 0");
  CHECK(found.remaining.size() == 1);
}

}  // namespace
}  // namespace strata::test
