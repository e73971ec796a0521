#include <random>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/layers/elementwise.hpp"
#include "strata/passes/backend_description.hpp"
#include "strata/passes/partition.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::StartsWith;

std::unique_ptr<Backend> with_layers(const std::string& layers) {
  return parse_backend(R"({"layers": {)" + layers + "}}");
}

TEST_CASE("A backend supports nothing until it is given a workload", "[backend]") {
  const Graph graph = parse_body(21, "float[2] x", "y = Abs (x)");
  const Backend backend{"empty"};
  CHECK_FALSE(backend.supports(*graph.layers().front()));
  CHECK_THROWS_WITH(backend.create_workload(*graph.layers().front()), "y (Abs): Unary is not supported");
}

TEST_CASE("Parts are as large as they can be without a cycle", "[partition]") {
  const auto [body, expected, crossing] = GENERATE(table<std::string, std::string, std::string>({
      {"a = Abs (x)  y = Add (a, a)", "+ a y (x -> y)", ""},
      {"a = Abs (x)  b = Softmax (a)  y = Add (a, b)", "+ a (x -> a); - b (a -> b); + y (a b -> y)", "a b"},
      {"a = Abs (x)  b = Softmax (x)  y = Add (a, b)", "- b (x -> b); + a y (x b -> y)", "b"},
      {"c = Constant <value_float = 1.0> ()  a = Add (x, c)  y = Softmax (a)", "+ a (x -> a); - y (a -> y)",
       "a"},
  }));
  const Graph graph = parse_body(21, "float[2] x", body);
  const Partition split = partition(graph, *with_layers(R"("Unary": {}, "Binary": {})"));
  Strings parts;
  for (const auto& [supported, layers, inputs, outputs] : split.parts)
    parts.push_back(text("{} {} ({} -> {})", supported ? "+" : "-", names_of(layers), names_of(inputs),
                         names_of(outputs)));
  CHECK(join(parts, "; ") == expected);
  CHECK(names_of(split.crossing) == crossing);
}

TEST_CASE("In random graphs, parts read only from earlier ones, and paths keep them apart", "[partition]") {
  std::mt19937 random{GENERATE(1U, 2U, 3U, 4U, 5U, 6U)};
  Graph graph;
  graph.add_input("x", {DataType::float32, {1}});
  for (int i = 0; i < 60; ++i) {
    const auto any = [&] { return graph.values()[random() % graph.values().size()]; };
    graph.add(Binary{random() % 3 == 0 ? BinaryOp::div : BinaryOp::add}, {any(), any()}, std::to_string(i));
  }
  REQUIRE(graph.infer());
  const Partition split = partition(graph, *with_layers(R"("Binary": {"fields": {"op": "add"}})"));
  std::map<const Layer*, std::size_t> part_of;
  for (std::size_t index = 0; index < split.parts.size(); ++index) {
    for (const Layer* layer : split.parts[index].layers) {
      CHECK(split.parts[index].supported == (layer->as<Binary>()->op == BinaryOp::add));
      std::size_t latest = 0;
      for (const Value* input : layer->inputs())
        latest = std::max(latest, input->producer() ? part_of.at(input->producer()) : 0);
      CHECK(index <= latest + 1);
      part_of[layer] = index;
    }
  }
  CHECK(part_of.size() == graph.layers().size());
}

TEST_CASE("A layer is supported only with all that its subgraphs hold", "[partition]") {
  const Graph graph = parse_body(21, "float[2] x, bool c", R"(y = If (c) <
      then_branch = a () => (p) { p = Abs (x) }, else_branch = b () => (q) { q = Softmax (x) }>)");
  const Partition split = partition(graph, *with_layers(R"("If": {}, "Unary": {})"));
  REQUIRE(split.unsupported.size() == 2);
  CHECK(split.unsupported[0].reason == "Softmax is not supported");
  CHECK(split.unsupported[1].reason.ends_with("in its subgraph is not supported"));
  CHECK(partition(graph, *with_layers(R"("If": {}, "Unary": {}, "Softmax": {})")).unsupported.empty());
}

TEST_CASE("A description limits dtypes, ranks and fields", "[backend]") {
  const std::string conv = R"(y = Conv <auto_pad = "SAME_UPPER", strides = [2]> (x, w))";
  const auto [body, layers, reason] = GENERATE_REF(table<std::string, std::string, std::string>({
      {"y = Abs (x)", R"("Unary": {"dtypes": ["float"], "ranks": [3, 4], "fields": {"op": ["abs", "relu"]}})",
       ""},
      {"y = Abs (x)", R"("Unary": {"dtypes": ["int8", "uint8"]})",
       "'x' float[1, 2, n] must have dtype int8 or uint8"},
      {"y = Abs (x)", R"("Unary": {"ranks": {"max": 2}})", "'x' float[1, 2, n] must have rank at most 2"},
      {"y = Abs (x)", R"("Unary": {"fields": {"op": "relu"}})", "op is abs, but must be relu"},
      {"y = Elu <alpha = 0.1> (x)", R"("Unary": {"fields": {"alpha": {"max": 0.1}}})", ""},
      {ints("s", {-1}) + "y = Reshape (x, s)", R"("Reshape": {"dtypes": ["float"]})", ""},
      {conv, R"("Convolution": {"fields": {"kernel": {"max": 3}}})", "kernel is [5], but must be at most 3"},
      {conv, R"("Convolution": {"fields": {"dilations": [2, 4]}})", "dilations is [1], but must be 2 or 4"},
      {conv, R"("Convolution": {"fields": {"pads": {"max": 4}, "groups": 1}})", ""},
      {"y = Conv <pads = [0, 2]> (x, w)", R"("Convolution": {"fields": {"pads": 0}})",
       "pads is [0, 2], but must be 0"},
      {"y = GlobalMaxPool (x)", R"("Pooling": {"fields": {"kernel": {"min": 1, "max": 8}}})",
       "kernel is [n], but must be 1 to 8"},
      {"y = Softmax <axis = 2> (x)", R"("Softmax": {"fields": {"axis": -1}})", ""},
      {"y = Softmax <axis = -1> (x)", R"("Softmax": {"fields": {"axis": {"max": 1}}})",
       "axis is 2, but must be at most 1"},
      {"y = Transpose <perm = [0, 2, 1]> (x)", R"("Transpose": {"fields": {"permutation": [[0, 2, 1]]}})",
       ""},
      {"y = Transpose (x)", R"("Transpose": {"fields": {"permutation": [[0, 2, 1]]}})",
       "permutation is [2, 1, 0], but must be [0, 2, 1]"},
  }));
  CAPTURE(body, layers);
  const Graph graph = parse_body(21, "float[1, 2, n] x, float[4, 2, 5] w", body);
  const Support support = with_layers(layers)->supports(*graph.layers().back());
  CHECK(support.reason == reason);
  CHECK(support.supported == reason.empty());
}

TEST_CASE("A kind's own limits go before those for all", "[backend]") {
  const Graph graph = parse_body(21, "float[2] x", "a = Abs (x)  y = Softmax (a)");
  const auto backend =
      parse_backend(R"({"dtypes": ["int8"], "layers": {"Unary": {}, "Softmax": {"dtypes": ["float"]}}})");
  CHECK_FALSE(backend->supports(*graph.layers()[0]));
  CHECK(backend->supports(*graph.layers()[1]));
}

TEST_CASE("A mistake in a description is named with its place", "[backend]") {
  const auto pooling = [](const std::string& fields) {
    return R"({"layers": {"Pooling": {"fields": {)" + fields + "}}}}";
  };
  const auto [json, message] = GENERATE_REF(table<std::string, std::string>({
      {"{\n  \"layers\": {,}\n}", "line 2, column 14"},
      {"", "line 1, column 1"},
      {"[]", "top level: found an array, but needs an object"},
      {"{}", "top level: it needs the key layers"},
      {R"({"format_version": 3, "layers": {}})", "format_version: found 3, but needs 1 or 2"},
      {R"({"layer": {}})", "layer: there is no such key; here there can be format_version, name"},
      {R"({"layers": {"Conv": {}}})",
       "layers.Conv: there is no such kind of layer (but there is Convolution)"},
      {R"({"layers": {"Pad": {}, "Pad": {}}})", "layers.Pad: the key is given twice"},
      {R"({"layers": {"Pad": {"dtypes": ["float", "f16"]}}})",
       R"(layers.Pad.dtypes[1]: found "f16", but needs one of float,)"},
      {R"({"ranks": [1.5], "layers": {}})", "ranks[0]: found 1.5, but needs a whole number"},
      {pooling(R"("size": 1)"),
       "layers.Pooling.fields.size: there is no such key; here there can be op, kernel"},
      {pooling(R"("op": ["max", "mean"])"),
       R"(layers.Pooling.fields.op[1]: found "mean", but needs one of max, average, lp)"},
      {pooling(R"("op": {"max": 1})"), "layers.Pooling.fields.op: found an object"},
      {pooling(R"("global": 1)"), "layers.Pooling.fields.global: found 1, but needs true or false"},
      {pooling(R"("kernel": {"max": "3"})"),
       R"(layers.Pooling.fields.kernel.max: found "3", but needs a number)"},
      {pooling(R"("kernel": {"min": 3, "max": 2})"), "layers.Pooling.fields.kernel: min 3 is above max 2"},
  }));
  CAPTURE(json);
  CHECK_THROWS_WITH(parse_backend(json), StartsWith(message));
}

TEST_CASE("A description can name the kind of every built-in operator", "[backend]") {
  for (const Operator& each : operators()) {
    CAPTURE(each.name, each.kind);
    // A Constant node becomes a value.
    if (each.name != "Constant") CHECK_NOTHROW(with_layers(text(R"("{}": )", each.kind) + "{}"));
  }
}

/// It has the name of a built-in kind.
struct Namesake {
  static constexpr std::string_view kind = "Unary";
  static void infer(Inference& /*in*/) {}
  STRATA_FIELDS();
};

struct IdleWorkload : Workload {
  IdleWorkload(const Layer& /*layer*/, const Namesake& /*descriptor*/) {}
  [[nodiscard]] Slots run(const Slots& inputs, const Sizes& /*sizes*/) const override { return inputs; }
};

TEST_CASE("An operator in place of a kind is pointed to its kind", "[backend]") {
  CHECK_THROWS_WITH(with_layers(R"("Relu": {})"),
                    Catch::Matchers::ContainsSubstring("Unary with the op relu"));
}

TEST_CASE("A workload is for one kind, and not for its namesakes", "[backend]") {
  WorkloadFactory factory;
  factory.add<Namesake, IdleWorkload>();
  Graph graph;
  CHECK(factory.supports(*graph.add_layer(Namesake{}, {}, {})));
  CHECK_FALSE(factory.supports(*graph.add_layer(Unary{}, {}, {})));
}

}  // namespace
}  // namespace strata::test
