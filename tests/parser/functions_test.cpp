#include "strata/layers/features.hpp"
#include "support/cases.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

/// Defines a function of the domain `local`.
std::string function(const std::string& definition, int opset = 18, const std::string& overload = "") {
  const std::string selector = overload.empty() ? "" : R"(, overload: ")" + overload + "\"";
  return text(R"( <domain: "local", opset_import: ["" : {}, "local" : 1]{}> )", opset, selector) + definition;
}

}  // namespace

TEST_CASE("Each call of a function is inferred on its own", "[functions]") {
  const std::string twice = function("Twice (a) => (b) {t = Relu (a) b = Concat <axis = 0> (t, t)}");
  const std::string both = function("Both (a) => (b, c) {b = Shape (a) c = Transpose (a)}");
  const std::string x = "float[n, 3] x";
  check_types({
      {18, x + ", int32[m] t", "y = local.Twice (x) y2 = local.Twice (t) |" + twice,
       "float[2 * n, 3]; int32[2 * m]"},
      {18, x,
       "y = local.Outer (x) |" + function("Outer (a) => (b) {t = local.Twice (a) b = local.Twice (t)}") +
           twice,
       "float[4 * n, 3]"},
      {18, x, "s, y = local.Both (x) y2 = ConstantOfShape (s) |" + both, "float[3, n]; float[n, 3]"},
      {18, x, "y = local.Both (x) |" + both, "int64[2]"},
      {18, x, "y = local.Same (x) |" + function("Same (a) => (a) {}"), "float[n, 3]"},
      {18, x, "y = local.Old (x) |" + function("Old (a) => (b) {b = Neg (a)}", 13), "float[n, 3]"},
  });
}

TEST_CASE("An overload selects among functions of one name", "[functions]") {
  const std::string functions =
      function("F (a) => (b) {b = Relu (a)}") + function("F (a) => (b) {b = Shape (a)}", 18, "dims");
  check_types({{18, "float[n, 3] x", "y = local.F (x) y2 = local.F:dims (x) |" + functions,
                "float[n, 3]; int64[2]"}});
}

TEST_CASE("An attribute reference takes the caller's value, else the default, else nothing", "[functions]") {
  const std::string body = " (a) => (b) {b = Flatten <axis : int = @at> (a)}";
  const std::string with_default = function("Flat <at : int = 2>" + body);
  const std::string x = "float[n, 3, 5] x";
  check_types({
      {18, x, "y = local.Flat <at = 0> (x) y2 = local.Flat (x) |" + with_default,
       "float[1, 15 * n]; float[3 * n, 5]"},
      {18, x, "y = local.Flat (x) |" + function("Flat <at>" + body), "float[n, 15]"},
      {18, x,
       "y = local.Outer <cut = 3> (x) y2 = local.Outer (x) |" + with_default +
           function("Outer <cut> (a) => (b) {b = local.Flat <at : int = @cut> (a)}"),
       "float[15 * n, 1]; float[3 * n, 5]"},
      {18, x,
       "y = local.To <dims = [-1, 5]> (x) |" +
           function("To <dims> (a) => (b) {s = Constant <value_ints : ints = @dims> () b = Reshape (a, s)}"),
       "float[3 * n, 5]"},
      {18, x + ", bool c",
       "y = local.Either <dtype = 7> (x, c) |" + function(R"(Either <dtype> (a, go) => (b) {b = If (go) <
            then_branch = t () => (p) {p = Cast <to : int = @dtype> (a)},
            else_branch = e () => (q) {q = Cast <to : int = @dtype> (a)}>})"),
       "int64[n, 3, 5]"},
  });
}

TEST_CASE("An input that a call omits is omitted in the body", "[functions]") {
  const std::string sum = function("Total (a, axes) => (b) {b = ReduceSum (a, axes)}");
  check_types(
      {{18, "float[n, 3] x",
        R"(<int64[1] k = {1}> y = local.Total (x, k) y2 = local.Total (x, "") y3 = local.Total (x) |)" + sum,
        "float[n, 1]; float[1, 1]; float[1, 1]"}});
}

TEST_CASE("Functions must not recur, or see outer values", "[functions]") {
  const std::string x = "float[n] x";
  const std::string call = "y = local.F (x) |";
  check_faults({
      {18, x, call + function("F (a) => (b) {b = local.F (a)}"), "recursion: F"},
      {18, x, call + function("F (a) => (b) {b = local.G (a)}") + function("G (a) => (b) {b = local.F (a)}"),
       "recursion: F"},
      {18, x, call + function("F (a) => (b) {b = Add (a, x)}"), "undefined-value: x'"},
      {18, x, "y = local.F (x, x) |" + function("F (a) => (b) {b = Relu (a)}"), "arity: input"},
  });
}

TEST_CASE("Calls that would expand past the node limit are refused", "[functions]") {
  std::string functions = function("F0 (a) => (b) {b = Relu (a)}");
  for (int level = 1; level <= 40; ++level) {
    const std::string nodes = text("t = local.F{} (a) b = local.F{} (t)", level - 1, level - 1);
    functions += function(text("F{}", level) + " (a) => (b) {" + nodes + "}");
  }
  check_faults({{18, "float[n] x", "y = local.F40 (x) |" + functions, "limit: nodes"}});
}

TEST_CASE("A fault in a function names the call that led to it", "[functions]") {
  const Graph graph = parse_graph(
      18,
      "model (float[3, 3] a, float[3, 4] b) => (y) {[good] t = local.Square (a) [bad] y = local.Square (b)}" +
          function("Square (m) => (r) {r = MatMul (m, m)}"));
  REQUIRE(graph.diagnostics().size() == 1);
  CHECK(graph.diagnostics()[0].location.op_type == "MatMul");
  CHECK(graph.diagnostics()[0].location.path.find("bad") != std::string::npos);
  CHECK(to_string(graph.value("t").type()) == "float[3, 3]");
}

TEST_CASE("A function's node takes the form of the model's opset if it fits that, with a warning",
          "[functions]") {
  const Graph graph =
      parse_graph(18, "model (float[2, 3, 4] x) => (y) {y = local.F (x)}" +
                          function("F (a) => (b) {t = Softmax (a) b = Unsqueeze <axes = [0]> (t)}", 11));
  CHECK(layers_of(graph) == "Softmax ExpandDims");
  CHECK(to_string(graph.value("y").type()) == "float[1, 2, 3, 4]");
  REQUIRE(graph.diagnostics().size() == 2);
  CHECK(graph.diagnostics()[0].severity == Severity::warning);
  CHECK(graph.diagnostics()[0].message.ends_with("read as in opset 18"));
  CHECK(graph.diagnostics()[1].message.ends_with("read as in opset 11"));
  check_faults({{18, "int32[n] x", "y = local.F (x) |" + function("F (a) => (b) {b = BitwiseNot (a)}", 99),
                 "newer-version: a function imports opset 99"}});
}

TEST_CASE("A function stands in only for an operator that Strata cannot read", "[functions]") {
  const std::string gelu =
      R"( | <domain: "com.microsoft", opset_import: ["" : 18]> Gelu <more> (a) => (b) {b = Transpose (a)})";
  check_types(
      {{18, "float[2, 3] x", "y = com.microsoft.Gelu (x) y2 = com.microsoft.Gelu <more = 1> (x)" + gelu,
        "float[2, 3]; float[3, 2]"}});
}

TEST_CASE("A function declares dtypes, ranks and numbers, but its names may differ from call to call",
          "[functions]") {
  check_types(
      {{18, "float[n, 3] x",
        "y = local.F (x) |" + function("F (a) => (b) <float[n, 5] t> {t = custom.Op (a) b = Relu (t)}"),
        "float[?, 5]"}});
}

TEST_CASE("Calls share the lists in a function", "[functions]") {
  const Graph graph = parse_graph(
      18, "model (int64[3] x) => (y) {t = local.F (x) y = local.F (t)}" +
              function("F (a) => (b) {k = Constant <value_ints = [1, 2, 3]> () s = Add (a, k) b = "
                       "ai.onnx.ml.LabelEncoder <keys_int64s = [1], values_int64s = [2]> (s)}"));
  REQUIRE(graph.layers().size() == 4);
  const auto layers = graph.layers();
  CHECK(layers[0]->input(1)->tensor()->bytes().data() == layers[2]->input(1)->tensor()->bytes().data());
  CHECK(layers[1]->as<LabelEncoder>() == layers[3]->as<LabelEncoder>());
}

}  // namespace strata::test
