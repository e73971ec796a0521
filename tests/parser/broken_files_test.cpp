// Files that ONNX Runtime or protobuf refuses, and their neighbours that run.

#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/cases.hpp"
#include "support/messages.hpp"

namespace strata::test {

using Catch::Matchers::ContainsSubstring, Catch::Matchers::StartsWith;
using onnx::ModelProto, onnx::TensorProto;

namespace {

ModelProto sample() {
  return message_of(
      "model (float[2, 3] x) => (y) <int32[2] w = {1, 0}> {a = Flatten <axis = 1> (x) y = Flatten <axis = 1> "
      "(a)}");
}

TensorProto& weight(ModelProto& model) { return *model.mutable_graph()->mutable_initializer(0); }
onnx::AttributeProto& axis(ModelProto& model) {
  return *model.mutable_graph()->mutable_node(0)->mutable_attribute(0);
}

void make_external(ModelProto& model, std::initializer_list<std::pair<const char*, const char*>> keys) {
  weight(model).clear_int32_data();
  weight(model).set_data_location(TensorProto::EXTERNAL);
  for (const auto& [key, value] : keys) {
    auto& entry = *weight(model).add_external_data();
    entry.set_key(key);
    entry.set_value(value);
  }
}

/// The weight becomes the values of a sparse [2, 3], at these places.
template <class Index>
void make_sparse(ModelProto& model, const std::vector<Index>& places, const Ints& dims) {
  onnx::SparseTensorProto& sparse = *model.mutable_graph()->add_sparse_initializer();
  *sparse.mutable_values() = weight(model);
  model.mutable_graph()->clear_initializer();
  for (const std::int64_t dim : {2, 3}) sparse.add_dims(dim);
  for (const std::int64_t dim : dims) sparse.mutable_indices()->add_dims(dim);
  sparse.mutable_indices()->set_data_type(static_cast<int>(data_type_of<Index>()));
  sparse.mutable_indices()->set_raw_data(places.data(), places.size() * sizeof(Index));
}

}  // namespace

TEST_CASE("Fields that contradict the format are named", "[broken_files]") {
  const auto [change, start, part] = GENERATE(table<void (*)(ModelProto&), std::string, std::string>({
      {[](ModelProto& model) { axis(model).set_f(1); }, "error[bad-attribute]",
       "holds a value of type FLOAT"},
      {[](ModelProto& model) { axis(model).clear_type(); }, "error[bad-attribute]", "states no type"},
      {[](ModelProto& model) {
         weight(model).set_data_type(TensorProto::FLOAT16);
         weight(model).set_int32_data(0, 70000);
       },
       "error[bad-tensor]", "has 16 bits"},
      {[](ModelProto& model) { make_external(model, {{"location", "w.bin"}, {"basepath", "."}}); },
       "error[bad-external-data]", "the key 'basepath'"},
      {[](ModelProto& model) { make_external(model, {{"location", "w.bin"}}); }, "warning[bad-external-data]",
       "the last 12 bytes"},
      {[](ModelProto& model) { make_external(model, {{"location", "w.bin"}, {"offset", "4"}}); }, "", ""},
      {[](ModelProto& model) {
         make_external(model, {{"location", "w.bin"}});
         weight(model).set_data_type(TensorProto::STRING);
       },
       "error[bad-external-data]", "cannot be external"},
      {[](ModelProto& model) { make_sparse(model, Ints{1, 6}, {2}); }, "error[bad-tensor]",
       "index 6 is out of range"},
      {[](ModelProto& model) { make_sparse(model, Ints{0, 3, 1, 0}, {2, 2}); }, "error[bad-tensor]",
       "index 3 is out of range"},
      {[](ModelProto& model) { make_sparse(model, Ints{0, 2, 1, 0}, {2, 2}); }, "", ""},
      {[](ModelProto& model) { make_sparse(model, Ints{4, 1}, {2}); }, "warning[bad-tensor]",
       "should ascend"},
      {[](ModelProto& model) { make_sparse<std::int32_t>(model, {1, 4}, {2}); }, "warning[bad-tensor]",
       "should be int64"},
      {[](ModelProto& model) { model.set_producer_name("ORTModule"); }, "", ""},
  }));
  ModelProto model = sample();
  change(model);
  const TemporaryFolder folder;
  folder.write("w.bin", std::string(12, '\0'));
  const std::string found =
      diagnostics_of(parse_serialized(model.SerializeAsString(), {.data_folder = folder.path()}));
  CHECK_THAT(found, StartsWith(start) && ContainsSubstring(part));
  CHECK(found.empty() == start.empty());
}

TEST_CASE("Any entry but 0 is true", "[broken_files]") {
  ModelProto model = sample();
  weight(model).set_data_type(TensorProto::BOOL);
  weight(model).set_int32_data(0, 256);
  const Graph graph = parse_serialized(model.SerializeAsString());
  CHECK(*graph.value("w").tensor() == Tensor{DataType::boolean, {2}, std::string{"\1\0", 2}});
}

TEST_CASE("Bytes that protobuf refuses are found also where nothing reads them", "[broken_files]") {
  const std::string broken = "\x0A\x7F";
  const ModelProto model = sample();
  onnx::NodeProto node = model.graph().node(1);
  node.set_output(0, "z");
  const auto in_graph = [](int field, const std::string& bytes) {
    return delimited(ModelProto::kGraphFieldNumber, delimited(field, bytes));
  };
  const std::string long_key = delimited(1, std::string(2000, 'k'));
  const std::string tensor = "\x10\x02" + delimited(TensorProto::kNameFieldNumber, "v") +
                             delimited(TensorProto::kRawDataFieldNumber, "1");
  const std::vector<std::string> tails{
      in_graph(onnx::GraphProto::kNodeFieldNumber,
               node.SerializeAsString() + delimited(onnx::NodeProto::kMetadataPropsFieldNumber, broken)),
      in_graph(onnx::GraphProto::kNodeFieldNumber,
               node.SerializeAsString() +
                   delimited(onnx::NodeProto::kMetadataPropsFieldNumber, long_key + broken)),
      in_graph(onnx::GraphProto::kInitializerFieldNumber,
               tensor + delimited(TensorProto::kMetadataPropsFieldNumber, broken)),
      delimited(ModelProto::kTrainingInfoFieldNumber, broken),
      std::string{"\x3A\x80\x80\x80\x80\x80\x00", 7},
  };
  for (const std::string& tail : tails)
    CHECK_THAT(diagnostics_of(parse_serialized(model.SerializeAsString() + tail)),
               StartsWith("error[malformed]"));
}

TEST_CASE("Names that no runtime can tell apart are refused", "[broken_files]") {
  const std::string inputs = "float[2] x, bool c";
  const auto branches = [](const std::string& name) {
    return "If (c) <then_branch = a () => (p) {" + name + " = Neg (x) p = Abs (" + name +
           ")}, else_branch = b () => (q) {q = Abs (x)}>";
  };
  check_faults({
      {18, inputs, "[same] t = Neg (x) [same] y = Neg (t)",
       "duplicate-name: an earlier node has the same name"},
      {18, inputs, "t = Neg (x) y = " + branches("t"), "duplicate-name: in a graph around this one"},
      {18, "int64[5] w", "<int64[2] w = {3, 2}> y = Neg (w)", "shape-mismatch: its default is int64[2]"},
  });
  check_types({
      {18, inputs, "y = " + branches("t") + " t = Neg (x)", "float[2]"},
      {18, inputs, "y = " + branches("y"), "float[2]"},
      {18, inputs, "[same] a = Constant <value_float = 1.0> () [same] y = Add (x, a)", "float[2]"},
  });
}

}  // namespace strata::test
