#include "strata/report/layer_diff.hpp"

#include <algorithm>
#include <random>
#include <sstream>

#include "support/models.hpp"

namespace strata::test {
namespace {

const std::string nothing = "no differences in layers, fields, wiring or weights\n";

std::string report_of(const Graph& before, const Graph& after, const LayerDiffOptions& options = {}) {
  std::ostringstream out;
  write_text(out, diff_layers(before, after, options));
  return out.str();
}

Graph model(const std::string& body, int opset = 17) {
  Graph graph = parse_body(opset, "float[n, 2] x, bool c", body);
  REQUIRE(diagnostics_of(graph).empty());
  return graph;
}

std::string weights(const std::string& name, const std::string& elements) {
  return text("{} = Constant <value = float[2] {", name) + elements + "}> () ";
}

/// A node of a random graph reads earlier ones, or the input, which is 0.
struct Step {
  std::string op;
  std::vector<std::size_t> reads;
};

std::vector<Step> random_steps(std::mt19937& random) {
  std::vector<Step> steps;
  for (std::size_t i = 1; i <= 40; ++i) {
    const auto recent = [&] { return i - 1 - random() % std::min<std::size_t>(i, 4); };
    steps.push_back(random() % 2 ? Step{"Relu", {recent()}} : Step{"Sub", {recent(), recent()}});
  }
  return steps;
}

Graph graph_of(const std::vector<Step>& steps, const std::string& prefix, std::mt19937& random) {
  const auto name = [&](std::size_t i) {
    return i == 0 ? "x" : i == steps.size() ? "y" : text("{}{}", prefix, i);
  };
  Strings nodes;
  for (const auto& [op, reads] : steps) {
    Strings inputs(reads.size());
    std::ranges::transform(reads, inputs.begin(), name);
    nodes.push_back(text("{} = {} ({})", name(nodes.size() + 1), op, join(inputs)));
  }
  std::ranges::shuffle(nodes, random);
  return parse_body(17, "float[2] x", join(nodes, "\n"));
}

}  // namespace

TEST_CASE("diff_layers names what was added, removed or changed, and nothing else", "[layer_diff]") {
  const auto [before, after, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"a = Relu (x) s = Softmax (a) y = Neg (s)", "a = Relu (x) s = Softmax <axis = 0> (a) y = Neg (s)",
       "changed s (Softmax)\n  axis: 1 -> 0\n1 layer changed\n"},
      {"a = Relu (x) b = Exp (x) y = Sub (a, b)", "a = Relu (x) b = Exp (x) y = Sub (b, a)",
       "changed y (Binary.sub)\n  input 0 (a): 'a' -> 'b'\n  input 1 (b): 'b' -> 'a'\n1 layer changed\n"},
      {weights("v", "1, 2") + weights("w", "3, 4") + "a = Mul (x, v) b = Mul (x, w) y = Sub (a, b)",
       weights("v", "1, 2") + weights("w", "3, 4") + "a = Mul (x, v) b = Mul (x, w) y = Sub (b, a)",
       "changed y (Binary.sub)\n  input 0 (a): 'a' -> 'b'\n  input 1 (b): 'b' -> 'a'\n1 layer changed\n"},
      {weights("w", "1, 2") + "a = Add (x, w) y = Relu (a)",
       weights("v", "1, 3") + "b = Add (x, v) y = Relu (b)",
       "changed b (Binary.add), was a\n  input 1 (b): [1, 2] -> [1, 3]\n1 layer changed\n"},
      {"a = Relu (x) b = Exp (a) y = Neg (b)", "a = Relu (x) b = Softmax (a) y = Neg (b)",
       "changed b (Softmax)\n  operation: Unary.exp -> Softmax\n1 layer changed\n"},
      {"a = Relu (x) y = Neg (a)", "a = Relu (x) b = Exp (a) y = Neg (b)",
       "added b (Unary.exp)\n1 layer added\n"},
      {"a = Relu (x) b = Exp (a) d = Softmax (b) y = Neg (d)",
       "a = Relu (x) d = Softmax <axis = 0> (a) e = Neg (d) y = Abs (e)",
       "removed b (Unary.exp)\nchanged d (Softmax)\n  axis: 1 -> 0\nadded y (Unary.abs)\n"
       "1 layer changed, 1 layer added, 1 layer removed\n"},
      {"a, b = Split <axis = 1> (x) y = Sub (a, b)", "b, a = Split <axis = 1> (x) y = Sub (a, b)",
       "changed y (Binary.sub)\n  input 0 (a): 'a' -> 'a'\n  input 1 (b): 'b' -> 'b'\n1 layer changed\n"},
      {"a = Relu (x) y = Neg (a)", "y = Relu (x) a = Neg (y)",
       "output 'y': 'y' -> 'y'\n1 change of the interface\n"},
      {"y = ReduceMax <axes = [0]> (x)", "y = ReduceMax <axes = [-1]> (x)",
       "changed y (Reduce.max)\n  axes: [0] -> [1]\n1 layer changed\n"},
      {"y = If (c) <then_branch = t () => (p) { p = Relu (x) }, else_branch = e () => (q) { q = Softmax (x) "
       "}>",
       "y = If (c) <then_branch = t () => (p) { p = Relu (x) }, else_branch = e () => (q) { q = Softmax "
       "<axis = 0> (x) }>",
       "changed q (Softmax) in y.else_branch\n  axis: 1 -> 0\n1 layer changed\n"},
  }));
  CAPTURE(before, after);
  CHECK(report_of(model(before), model(after)) == expected);
}

TEST_CASE("diff_layers finds nothing between two spellings of one graph", "[layer_diff]") {
  const std::string branches =
      "a = Relu (x) b = Exp (x) y = If (c) <then_branch = t () => (r) { {} r = Sub (p, q) }, "
      "else_branch = e () => (s) { s = Neg (x) }>";
  const auto [opset, before, after] = GENERATE_COPY(table<int, std::string, std::string>({
      {11, "y = Softmax <axis = 1> (x)", "y = Softmax <axis = -1> (x)"},
      {11, "y = Unsqueeze <axes = [2]> (x)", "a = Constant <value_ints = [-1]> () y = Unsqueeze (x, a)"},
      {17, "y = ReduceMax (x)", "a = Constant <value_ints = [0, 1]> () y = ReduceMax (x, a)"},
      {9, "y = Slice <starts = [0], ends = [1]> (x)",
       "z = Constant <value_ints = [0]> () o = Constant <value_ints = [1]> () y = Slice (x, z, o, z, o)"},
      {17, "y = Transpose (x)", "y = Transpose <perm = [1, 0]> (x)"},
      {17, "y = Relu (x)", "a = Identity (x) b = Relu (a) y = Identity (b)"},
      {17, text(branches, "p = Abs (a) q = Abs (b)"), text(branches, "q = Abs (b) p = Abs (a)")},
  }));
  CAPTURE(before, after);
  CHECK(report_of(model(before, opset), model(after, 18)) == nothing);
}

TEST_CASE("diff_layers keeps apart what only looks alike", "[layer_diff]") {
  CHECK(report_of(model("y = Softmax <axis = 0> (x)", 11), model("y = Softmax <axis = 0> (x)", 13)) ==
        "changed y (Softmax)\n  over: trailing_axes -> one_axis\n1 layer changed\n");
  const auto with_inputs = [](const std::string& inputs) { return parse_body(17, inputs, "y = Sub (a, b)"); };
  const Graph before = with_inputs("float[n] a, float[n] b");
  CHECK(report_of(before, with_inputs("float[m] b, float[m] a")) == nothing);
  CHECK(report_of(before, with_inputs("float[n] a, float[m] b")) ==
        "input 'b': float[n] -> float[m]\n1 change of the interface\n");
}

TEST_CASE("Ignoring weights leaves other constants compared", "[layer_diff]") {
  const auto with = [](const std::string& bias, const std::string& epsilon) {
    return model(weights("w", bias) + "e = Constant <value_float = " + epsilon +
                 "> () a = Add (x, w) y = Add (a, e)");
  };
  CHECK(diff_layers(with("1, 2", "0.5"), with("3, 4", "0.5"), {.ignore_weights = true}).empty());
  CHECK(report_of(with("1, 2", "0.5"), with("3, 4", "0.25"), {.ignore_weights = true}) ==
        "changed y (Binary.add)\n  input 1 (b): 0.5 -> 0.25\n1 layer changed; the elements of weights were "
        "not compared\n");
}

TEST_CASE("A shuffled, renamed copy has no differences, and one with an edit has that one", "[layer_diff]") {
  std::mt19937 random{GENERATE(1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U)};
  std::vector steps = random_steps(random);
  const Graph before = graph_of(steps, "a", random);
  CHECK(report_of(before, graph_of(steps, "b", random)) == nothing);

  Step& edited = steps.back();
  edited.op = edited.op == "Relu" ? "Exp" : "Div";
  const Graph after = graph_of(steps, "b", random);
  const LayerDiff found = diff_layers(before, after);
  REQUIRE(found.layers.size() == 1);
  CHECK(found.layers.front().after == after.value("y").producer());
}

}  // namespace strata::test
