#include <future>
#include <sstream>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/report/dump.hpp"
#include "support/messages.hpp"

using namespace strata;
using namespace strata::test;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string repeated(const std::string& part, std::size_t times) {
  std::string whole;
  for (std::size_t i = 0; i < times; ++i) whole += part;
  return whole;
}

/// Functions f0, f1, ... that each call the one before `calls` times.
std::string call_chain(int functions, int calls) {
  const std::string header = R"( <domain: "local", opset_import: ["" : 21, "local" : 1]> )";
  std::string source = text("m (float[n] x) => (y) { y = local.f{} (x) }", functions - 1) + header +
                       "f0 (a) => (c) { c = Neg (a) }";
  for (int i = 1; i < functions; ++i) {
    const std::string first = calls == 2 ? text("local.f{}", i - 1) : "Neg";
    source += header + text("f{} (a) => (c) { b = {} (a)  c = local.f{} (b) }", i, first, i - 1);
  }
  return source;
}

}  // namespace

TEST_CASE("A faulty node is named once, with what was found and what would do", "[parser]") {
  const auto [opset, body, expected] = GENERATE(table<int, std::string, std::string>({
      {18, "[act] y = Relu (x, x)",
       "error[arity] act (Relu): it has 2 inputs, but in opset 18 it must have 1"},
      {18, R"(y = Add (x, ""))", "error[arity] y (Add): input 1 (B) is omitted, but is not optional"},
      {18, "y = Relu <alpha = 1.0> (x)",
       "error[bad-attribute] y (Relu): it has the attribute alpha, but in opset 18 it takes none"},
      {18, "y = Concat (x, x)", "error[bad-attribute] y (Concat): it needs the attribute axis"},
      {18, "y = Softmax <axis = 1.0> (x)",
       "error[bad-attribute] y (Softmax): the attribute axis is of type FLOAT, but must be INT"},
      {17, "y = Gelu (x)",
       "error[unknown-operator] y (Gelu): Gelu came with opset 20, but the model imports opset 17"},
      {18, "t = Swirl (x)  y = Relu (t)", "error[unknown-operator] t (Swirl): ai.onnx has no operator Swirl"},
      {18, "y = Not (x)",
       "error[dtype-mismatch] y (Not): input X is 'x' float[n, 3], but in this opset it must be bool"},
      {18, "s = Shape (x)  y = Add (x, s)",
       "error[dtype-mismatch] y (Add): 'x' float[n, 3] and 's' int64[2] must have the same dtype"},
      {18, "t = Add (x, gone)  y = Add (t, gone)",
       "error[undefined-value] t (Add): the input 'gone' is not defined in this scope or one around it"},
      {18, "t = Relu (x)",
       "error[undefined-value]: the output 'y' is not defined in this scope or one around it"},
      {18, "y = Relu (x)  [again] y = Neg (x)",
       "error[duplicate-name] again (Neg): 'y' is defined more than once"},
      {18, "y, y = Dropout (x)", "error[duplicate-name] y (Dropout): 'y' is defined more than once"},
      {18, "t = Add (x, y)  y = Relu (t)",
       "error[cycle] t (Add): it is part of a cycle: t needs 'y', y needs 't'"},
      {18, "y = Relu (t)  t = Neg (x)",
       "warning[node-order] y (Relu): it reads 't' before the node that makes it; the nodes were sorted"},
      {99, "y = Relu (x)", "note[newer-version]: opset 99 of ai.onnx is newer than 29, whose forms are used"},
  }));
  CAPTURE(body);
  CHECK(diagnostics_of(parse_body(opset, "float[n, 3] x", body)) == expected);
}

TEST_CASE("Independent faults are all named, and their consequences are not", "[parser]") {
  const Graph graph = parse_file("models/broken.onnx");
  REQUIRE(graph.diagnostics().size() == 2);
  CHECK(graph.diagnostics()[0].location.node == "stem");
  CHECK(graph.diagnostics()[1].location.node == "normalize");
  CHECK(to_string(graph.value("scores").type()) == "float[batch, 10]");
}

TEST_CASE("Declared types fill only what the rules leave unknown", "[parser]") {
  const auto [declared, body, ignore, expected] =
      GENERATE(table<std::string, std::string, bool, std::string>({
          {"float[rows, ?]", "y = Relu (x)", false, "float[n, 3]"},
          {"float[n, 7]", "y = custom.Mystery (x)", false, "float[n, 7]"},
          {"float[n, 7]", "y = custom.Mystery (x)", true, "?"},
          {"int64[2, 5]", "y = NonZero (x)", false, "int64[2, u0]"},
          {"float[n, 4]", "y = Relu (x)", false,
           "warning[declared-type] y (Relu): 'y' is declared as float[n, 4], but is float[n, 3]"},
          {"float[n, 4]", "y = Relu (x)", true, "float[n, 3]"},
      }));
  CAPTURE(declared, body);
  CHECK(type_of(parse_graph(18, text("m (float[n, 3] x) => ({} y) { {} }", declared, body),
                            {.ignore_declared = ignore})) == expected);
}

TEST_CASE("Options fix dims and replace shapes", "[parser]") {
  const std::string model = "m (float[n, ?, 8] x) => (float[n, ?, 8] y) { y = Relu (x) }";
  CHECK(type_of(parse_graph(18, model)) == "float[n, x_1, 8]");
  CHECK(type_of(parse_graph(18, model, {.dims = {{"n", {2, 2}}, {"x_1", {0, 0}}}})) == "float[2, 0, 8]");
  CHECK(type_of(parse_graph(18, model, {.dims = {{"w", {5, 5}}}, .shapes = {{"x", {"1", "h", "w"}}}})) ==
        "float[1, h, 5]");
  CHECK(parse_graph(18, model, {.dims = {{"n", {2, 9}}}}).value("y").shape()[0].bounds() == Bounds{2, 9});
  CHECK_THROWS_WITH(parse_graph(18, model, {.dims = {{"m", {1, 1}}}}),
                    "the model has no dim 'm'; its dims are: n, x_1");
  CHECK_THROWS_WITH(parse_graph(18, model, {.shapes = {{"z", {}}}}),
                    "the model has no input 'z'; its inputs are: x");
  CHECK_THROWS_AS(parse_graph(18, model, {.dims = {{"n", {3, 2}}}}), OptionError);
  CHECK_THROWS_AS(parse_graph(18, model, {.shapes = {{"x", {"-1"}}}}), OptionError);
}

TEST_CASE("Each symbol is a Python identifier of its own", "[parser]") {
  onnx::ModelProto model = message_of("m (float[a, b, c, d, e, f, g] x) => (y) { y = NonZero (x) }");
  auto& shape =
      *model.mutable_graph()->mutable_input(0)->mutable_type()->mutable_tensor_type()->mutable_shape();
  int axis = 0;
  for (const char* name : {"a + b", "a_b", "class", "2d", "u0", "?"})
    shape.mutable_dim(axis++)->set_dim_param(name);
  shape.mutable_dim(axis)->set_dim_value(-1);
  const Graph graph = parse_serialized(model.SerializeAsString());
  CHECK(type_of(graph, "x") == "float[a_b_2, a_b, dim_class, dim_2d, u0, x_5, x_6]");
  CHECK(type_of(graph) == "int64[7, u1]");
  CHECK(parse_serialized(model.SerializeAsString(), {.dims = {{"a + b", {4, 4}}}}).value("x").shape()[0] ==
        4);
}

TEST_CASE("An initializer that is an input is a default from IR version 4", "[parser]") {
  onnx::ModelProto model =
      message_of("m (float[6] x, int64[2] s) => (y) <int64[2] s = {2, 3}> { y = Reshape (x, s) }");
  const Graph with_default = parse_serialized(model.SerializeAsString());
  CHECK(type_of(with_default) == "float[2, 3]");
  CHECK(with_default.inputs().size() == 2);
  CHECK(join(with_default.assumptions()) == "the input 's' keeps its default value");
  model.set_ir_version(3);
  const Graph with_weight = parse_serialized(model.SerializeAsString());
  CHECK(with_weight.inputs().size() == 1);
  CHECK(with_weight.assumptions().empty());
}

TEST_CASE("A model past a limit is refused, and the limit is named", "[limits]") {
  const std::string branch =
      "y = If (c) <else_branch = e () => (r) { r = Neg (c) }, then_branch = t () => (y) { ";
  const auto [source, expected] = GENERATE_COPY(table<std::string, std::string>({
      {call_chain(40, 2), "limit of 2000000 nodes"},
      {call_chain(200, 1), "limit of 100"},
      {"m (bool c) => (y) {" + repeated(branch, 120) + "y = Not (c)" + repeated("}>", 120) + "}",
       "limit of 100"},
      {"m (" + repeated("seq(", 100'000), "limit of 100"},
      {"m (float[" + repeated("1, ", 64) + "1] x) => (y) { y = Relu (x) }",
       "rank 65 is past the limit of 64"},
  }));
  CHECK_THAT(diagnostics_of(parse_graph(21, source)),
             ContainsSubstring("error[limit]") && ContainsSubstring(expected));
}

TEST_CASE("A formula or contents past a limit is unknown, not an error", "[limits]") {
  Strings inputs;
  Strings names;
  for (std::size_t i = 0; i <= limits::expression; ++i)
    inputs.push_back(text("float[n{}] {}", i, names.emplace_back(text("x{}", i))));
  CHECK(type_of(parse_body(18, join(inputs), text("y = Concat <axis = 0> ({})", join(names)))) ==
        "float[u0]");
  const auto nested = [](std::size_t times) {
    Dim size = Dim::named("n");
    for (std::size_t i = 0; i < times; ++i) size = floor_div(3 * size + 1, 2);
    return size;
  };
  CHECK(nested(20).is_known());
  CHECK_FALSE(nested(30).is_known());
  const std::string sum =
      "s = Constant <value_ints = [{}]> ()  t = ConstantOfShape <value = int64[1] {1}> (s)  "
      "a = Constant <value_int = 0> ()  y = CumSum (t, a)";
  CHECK(parse_body(18, "", text(sum, limits::contents)).value("y").contents().is_complete());
  CHECK_FALSE(parse_body(18, "", text(sum, limits::contents + 1)).value("y").contents());
}

TEST_CASE("Several threads parse, and read one graph, at once", "[threads]") {
  const auto as_json = [](const Graph& graph) {
    std::ostringstream out;
    write_json(out, graph);
    return out.str() + to_string(graph.value("y").type());
  };
  const Graph shared = parse_file("models/attention.onnx");
  const std::string expected = as_json(parse_file("models/attention.onnx"));
  std::array<std::future<int>, 8> threads;
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      int same = 0;
      for (int i = 0; i < 10; ++i)
        same += as_json(i % 2 == 0 ? shared : parse_file("models/attention.onnx")) == expected ? 1 : 0;
      return same;
    });
  }
  for (auto& thread : threads) CHECK(thread.get() == 10);
}
