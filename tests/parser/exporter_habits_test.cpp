// Ways of writing a model that trip up parsers, whatever the operators.

#include "support/messages.hpp"

namespace strata::test {
namespace {

Graph parse_message(const onnx::ModelProto& model) { return parse_serialized(model.SerializeAsString()); }

void move_to_raw_data(onnx::TensorProto& tensor) {
  tensor.set_raw_data(tensor.int64_data().data(),
                      static_cast<std::size_t>(tensor.int64_data_size()) * sizeof(std::int64_t));
  tensor.clear_int64_data();
}

}  // namespace

TEST_CASE("Axes and shapes are read from raw bytes, in initializers and in Constants", "[habits]") {
  onnx::ModelProto model = message_of(R"(model (float[n, 6] x) => (y) <int64[2] axes = {-1, 0}> {
      target = Constant <value = int64[3] {0, -1, 2}> () r = Reshape (x, target) y = Unsqueeze (r, axes)})");
  move_to_raw_data(*model.mutable_graph()->mutable_initializer(0));
  move_to_raw_data(*model.mutable_graph()->mutable_node(0)->mutable_attribute(0)->mutable_t());
  CHECK(type_of(parse_message(model)) == "float[1, n, 3, 2, 1]");
}

TEST_CASE("A sparse initializer has its dense shape and elements", "[habits]") {
  onnx::ModelProto model =
      message_of(R"(model (float[n, 3] x) => (y) <int64[1] pads = {5}, int64[1] at = {3}> {
      y = Pad (x, pads)})");
  onnx::GraphProto& graph = *model.mutable_graph();
  onnx::SparseTensorProto& sparse = *graph.add_sparse_initializer();
  *sparse.mutable_values() = graph.initializer(0);
  *sparse.mutable_indices() = graph.initializer(1);
  sparse.add_dims(4);
  graph.clear_initializer();
  const Graph parsed = parse_message(model);
  CHECK(type_of(parsed, "pads") == "int64[4]");
  CHECK(type_of(parsed) == "float[n, 8]");
}

TEST_CASE("From IR 4 an initializer that is also an input is only its default", "[habits]") {
  onnx::ModelProto model = message_of(
      "model (float[n] x, float[k] more) => (y) <float[2] more = {1, 2}> {y = Concat <axis = 0> (x, more)}");
  CHECK(type_of(parse_message(model)) == "float[k + n]");
}

TEST_CASE("Before IR 4 an initializer that is also an input is a constant", "[habits]") {
  const Graph graph = parse_text(R"(<ir_version: 3, opset_import: ["" : 9]>
      model (float[n, 3, h, 4] x, float[4] scales = {1, 1, 2, 2}) => (y) {y = Upsample (x, scales)})");
  CHECK(type_of(graph) == "float[n, 3, 2 * h, 8]");
  CHECK(graph.inputs().size() == 1);
}

TEST_CASE("Fresh names on a declared output do not hide what the rules know", "[habits]") {
  const Graph graph =
      parse_graph(18, "model (float[n, 3] x) => (float[y_dim_0, y_dim_1] y) {y = Transpose (x)}");
  CHECK(type_of(graph) == "float[3, n]");
}

TEST_CASE("Nodes out of order are sorted, with a warning", "[habits]") {
  const Graph graph =
      parse_body(18, "float[n, 3] x", "y = Flatten <axis = 0> (b) b = Transpose (a) a = Relu (x)");
  REQUIRE(graph.diagnostics().size() == 1);
  CHECK(graph.diagnostics()[0].severity == Severity::warning);
  CHECK(graph.diagnostics()[0].code == Code::node_order);
  CHECK(graph.layers().front()->name() == "a");
  CHECK(to_string(graph.value("y").type()) == "float[1, 3 * n]");
}

TEST_CASE("Axes that share a placeholder for a name are not equal", "[habits]") {
  const std::string name = GENERATE("None", "null", "-1", "*", "?", "-");
  const std::string dim = '"' + name + '"';
  const std::string inputs = text("float[{}, 3, {}] x", dim, dim);
  CHECK(type_of(parse_body(18, inputs, "y = Flatten (x)")) == "float[x_0, 3 * x_2]");
  CHECK(type_of(parse_body(18, inputs, "y = Flatten (x)", {.dims = {{name, 2}}})) == "float[2, 6]");
}

TEST_CASE("A constant may be defined twice with equal values", "[habits]") {
  const auto [definitions, expected] = GENERATE(table<std::string, std::string>({
      {"<float[2] w = {1, 2}, float[2] w = {1, 2}> {", "warning"},
      {"<float[2] w = {1, 2}> {w = Constant <value_floats = [1.0, 2.0]> ()", "warning"},
      {"<float[2] w = {1, 2}, float[2] w = {1, 3}> {", "error"},
      {"<float[2] w = {1, 2}, float[1, 2] w = {1, 2}> {", "error"},
      {"{w = Neg (x) w = Neg (x)", "error"},
  }));
  CAPTURE(definitions);
  const Graph graph = parse_graph(18, "model (float[n, 2] x) => (y) " + definitions + " y = Add (x, w)}");
  CHECK(diagnostics_of(graph).starts_with(expected + "[duplicate-name]"));
  CHECK(to_string(graph.value("y").type()) == "float[n, 2]");
}

}  // namespace strata::test
