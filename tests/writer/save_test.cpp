#include "strata/writer/save.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/graph/inference.hpp"
#include "strata/layers/blocks.hpp"
#include "strata/layers/control_flow.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/transformer.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Graph saved_and_read(const Graph& graph, const SaveOptions& options = {}) {
  Graph read = parse_bytes(Bytes::owning(to_bytes(graph, options)));
  INFO(diagnostics_of(read));
  REQUIRE(read.ok());
  return read;
}

std::string operators_of(const Graph& graph) {
  Strings names;
  for (const Layer* layer : graph.layers()) names.emplace_back(layer->op_type());
  return join(names, " ");
}

Graph with_output(Graph graph) {
  graph.add_output(graph.find("y"));
  return graph;
}

struct Twice {
  std::int64_t level = 0;
  STRATA_LAYER(Twice, level);
};

void Twice::infer(Inference& in) const { in.set_output(0, in.input(0).type()); }

TEST_CASE("Layers that were added by hand are decomposed into standard operators") {
  const Dim n = Dim::named("n");
  const Window window{.kernel = {2, 2}};
  const auto [descriptor, shapes, expected] =
      GENERATE_COPY(table<Descriptor, std::vector<Shape>, std::string>({
          {Unary{UnaryOp::relu}, {{n}}, "Relu"},
          {Binary{BinaryOp::max}, {{n}, {1}}, "Max"},
          {Stack{-1}, {{n}, {n}}, "Unsqueeze Unsqueeze Concat"},
          {SpaceToBatchNd{{2, 2}}, {{1, 3, 4, 6}}, "Reshape Transpose Reshape"},
          {BatchToSpaceNd{{2}, Layout::channels_last},
           {{4, 5, 3}},
           "Transpose Reshape Transpose Reshape Transpose"},
          {Pooling{.window = window, .layout = Layout::channels_last},
           {{n, 4, 4, 3}},
           "Transpose MaxPool Transpose"},
          {Convolution{.fused = {Activation::relu}}, {{n, 3, 4, 4}, {2, 3, 1, 1}}, "Conv Relu"},
          // Where ONNX has no decomposition, ONNX Runtime's operator stands in.
          {ProjectedAttention{.heads = 2}, {{n, 5, 8}, {8, 24}, {24}}, "Attention"},
      }));
  const Graph graph = with_output(one_layer(descriptor, shapes));
  const Graph read = saved_and_read(graph);
  CHECK(operators_of(read) == expected);
  CHECK(type_of(read) == type_of(graph));
}

TEST_CASE("A formula is saved as the layers that work it out") {
  Graph graph;
  const Dim n = Dim::named("n");
  const Value* x = graph.add_input("x", {DataType::float32, {n, 6}});
  const Value* target = graph.add_formula("target", {DataType::int64, {2}}, {n * 3, 2});
  graph.add_output(graph.add(Reshape{}, {x, target}, "y"));
  graph.add_output(target);
  const Graph read = saved_and_read(graph, {.opset = GENERATE(9, 21)});
  CHECK(type_of(read) == "float[3 * n, 2]");
  CHECK(read.value("target").role() == Role::computed);
}

TEST_CASE("Names that clash are kept apart, in subgraphs too") {
  const Type type{DataType::float32, {2}};
  Graph passes_on{"passes_on"};
  passes_on.add_output(passes_on.add_input("captured", type));
  Graph shadows{"shadows"};
  shadows.add_output(shadows.add(Unary{UnaryOp::neg}, {shadows.add_input("captured", type)}, "x"));

  Graph graph;
  const Value* condition = graph.add_input("c", {DataType::boolean, Shape::scalar()});
  const Value* x = graph.add_input("x", type);
  graph.add_output(graph.add_layer(If{1}, {condition, x}, {"y"}, {passes_on, shadows})->output());
  const Graph read = saved_and_read(graph);
  CHECK(type_of(read) == "float[2]");
  const std::span branches = read.layers().front()->subgraphs();
  CHECK(operators_of(branches[0]) == "Identity");
  CHECK(names_of(branches[1].inputs()) == "x");
  CHECK(names_of(branches[1].outputs()) != "x");
}

TEST_CASE("A kind of the user's says how it is written") {
  const Graph graph = with_output(one_layer(Twice{3}, {{4}}));
  CHECK_THROWS_WITH(to_bytes(graph), ContainsSubstring("this Twice") && ContainsSubstring("SaveOptions"));

  SaveOptions decomposing;
  decomposing.patterns.push_back(on<Twice>("twice", [](Rewriter& r, const Layer& root) {
    return r.add(Binary{BinaryOp::add}, {root.input(0), root.input(0)});
  }));
  CHECK(operators_of(saved_and_read(graph, decomposing)) == "Add");

  SaveOptions naming;
  naming.operators["Twice"] = [](const Layer& layer) {
    return Opaque{"custom", "Twice", layer.descriptor().fields()};
  };
  const Graph read = saved_and_read(graph, naming);
  CHECK(layers_of(read) == "Opaque(domain=custom, op_type=Twice, attributes.level=3)");
  CHECK(type_of(read) == "float[4]");
}

TEST_CASE("What an opset cannot express is refused, with the nearest opset that can") {
  const auto [opset, inputs, body, target,
              expected] = GENERATE(table<int, const char*, const char*, int, const char*>({
      {18, "float[2] x, int64[1] axes", "y = ReduceMax (x, axes)", 17, "works is 18"},
      {19, "float[2] x", "y = Cast <to = 17> (x)", 13, "works is 19"},
      {20, "float[1, 1, 2, 2, 2] x, float[1, 2, 2, 2, 3] at", "y = GridSample (x, at)", 16, "works is 20"},
      {13, "float[2] x, float r, bool training", "y = Dropout (x, r, training)", 11, "works is 12"},
      {11, "float[1, 1, 2] x, float[0] r, float[3] s",
       "y = Resize <mode = \"linear\", coordinate_transformation_mode = \"tf_half_pixel_for_nn\"> (x, r, s)",
       13, "greatest opset that works is 12"},
      {99, "float[2] x", "y = Future (x)", 13, "only the model's own opset, 99"},
  }));
  CHECK_THROWS_WITH(to_bytes(parse_body(opset, inputs, body), {.opset = target}),
                    ContainsSubstring(expected));
}

TEST_CASE("Constants that become attributes leave the model") {
  const Graph graph = parse_body(13, "float[2] x", ints("axes", {0}) + "y = Unsqueeze (x, axes)");
  CHECK(saved_and_read(graph).find("axes") != nullptr);
  CHECK(saved_and_read(graph, {.opset = 11}).find("axes") == nullptr);
}

TEST_CASE("A graph with errors is not saved") {
  CHECK_THROWS_WITH(to_bytes(parse_body(13, "float[2] x, float[3] w", "y = Add (x, w)")),
                    ContainsSubstring("shape-mismatch"));
}

}  // namespace
}  // namespace strata::test
