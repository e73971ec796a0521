// The examples of docs/cpp.md.

#include <sstream>

#include <catch2/catch_test_macros.hpp>

#include "strata/strata.hpp"

namespace {

TEST_CASE("The docs parse a model", "[docs]") {
  const strata::Graph graph = strata::parse_file("models/cnn.onnx", {.dims = {{"batch", 8}}});
  CHECK(graph.ok());
  CHECK(graph.outputs()[0]->shape()[0] == 8);
}

TEST_CASE("The docs walk a graph and read its weights", "[docs]") {
  const strata::Graph graph = strata::parse_text(R"(
    <ir_version: 10, opset_import: ["" : 21]>
    model (float[batch, 1, height, 8] x) => (y) <float[2, 1, 1, 1] w = {0.5, 2}> {
      features = Conv <strides = [2, 2]> (x, w)
      y = SpaceToDepth <blocksize = 2> (features)
    })");

  std::ostringstream out;
  for (const strata::Layer* layer : graph.layers()) {
    if (const auto* convolution = layer->as<strata::Convolution>()) {
      out << layer->name() << " has stride " << convolution->window.stride(0);
    }
  }
  CHECK(out.str() == "features has stride 2");

  const strata::Value& features = graph.value("features");
  CHECK(to_string(features.type()) == "float[batch, 2, (height + 1) // 2, 4]");
  const strata::Dim rows = features.shape()[2];
  CHECK(rows.constant() == std::nullopt);
  CHECK(rows.evaluate({{"height", 7}}) == 4);
  CHECK(strata::surely_at_least(rows, 1));

  const strata::Condition& even = graph.requirements()[0].condition;
  CHECK(even.evaluate({{"height", 7}}) == true);
  CHECK(even.evaluate({{"height", 9}}) == false);

  const strata::Tensor* weights = graph.value("w").tensor();
  const strata::TensorView<float> elements = weights->view<float>();
  CHECK(elements[1] == 2.0F);
}

TEST_CASE("The docs write a LiteRT model", "[docs]") {
  using namespace strata;
  const Graph graph = parse_file("models/cnn.onnx", {.dims = {{"batch", 1}, {"height", 32}, {"width", 32}}});
  const Graph half = run(graph, {.target = &litert::engine(), .dtype = DataType::float16});
  const std::string bytes = litert::to_bytes(half);
  CHECK(bytes.substr(4, 4) == "TFL3");
  CHECK(bytes.size() < litert::to_bytes(graph).size());
}

TEST_CASE("The docs read a diagnostic", "[docs]") {
  const strata::Graph graph = strata::parse_text(R"(
    <ir_version: 10, opset_import: ["" : 21]>
    model (float[2, 3] a, float[4, 5] b) => (y) { y = MatMul (a, b) })");
  CHECK_FALSE(graph.ok());
  const strata::Diagnostic& fault = graph.diagnostics()[0];
  CHECK(fault.code == strata::Code::shape_mismatch);
  CHECK(to_string(fault.location) == "y (MatMul)");
}

TEST_CASE("The docs convert a model to float16", "[docs]") {
  using namespace strata;
  const Graph graph = parse_file("models/cnn.onnx");
  const Graph half = run(graph, {.dtype = DataType::float16, .keep = {"head"}});
  CHECK(half.value("pooled").dtype() == DataType::float16);
}

TEST_CASE("The docs build and edit a graph", "[docs]") {
  using namespace strata;
  Graph graph{"by hand"};
  const Value* x = graph.add_input("x", {DataType::float32, {1, 3, Dim::named("height"), 32}});
  const Value* pooled = graph.add(Pooling{.window = {.kernel = {1, 2}, .strides = {2, 2}}}, {x}, "pooled");
  const Value* y = graph.add(Softmax{}, {pooled}, "y");
  graph.add_output(y);
  CHECK(graph.validate().empty());
  CHECK(to_string(y->type()) == "float[1, 3, (height + 1) // 2, 16]");

  graph.replace_uses(pooled, x);
  graph.erase({pooled->producer()});
  graph.set_input_type(x, {DataType::float32, {8, 10}});
  CHECK(graph.infer());
  CHECK(to_string(y->type()) == "float[8, 10]");
}

}  // namespace
