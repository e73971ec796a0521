#include <numeric>
#include <random>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/messages.hpp"
#include "support/pipeline.hpp"

using namespace strata;
using namespace strata::test;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;
using onnx::TensorProto;

namespace {

const char* const passes_weight = "m () => (y) <float[1] w = {0}> { y = Identity (w) }";
const char* const small_model =
    "m (float[n, 3] x) => (y) <int64[2] s = {3, -1}> { r = Relu (x)  y = Reshape (r, s) }";

/// A model whose weight `w` has this dtype and length, and no data yet.
onnx::ModelProto with_weight(int dtype, std::int64_t count) {
  onnx::ModelProto model = message_of(passes_weight);
  TensorProto& weight = *model.mutable_graph()->mutable_initializer(0);
  weight.clear_float_data();
  weight.set_data_type(dtype);
  weight.set_dims(0, count);
  return model;
}

TensorProto& weight_of(onnx::ModelProto& model) { return *model.mutable_graph()->mutable_initializer(0); }

std::string bytes_of(const Graph& graph, std::string_view name = "w") {
  const std::span bytes = graph.value(name).tensor()->bytes();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string external_model(const std::vector<std::pair<std::string, std::string>>& keys) {
  onnx::ModelProto model = with_weight(TensorProto::UINT8, 4);
  weight_of(model).set_data_location(TensorProto::EXTERNAL);
  for (const auto& [key, value] : keys) {
    auto& entry = *weight_of(model).add_external_data();
    entry.set_key(key);
    entry.set_value(value);
  }
  return model.SerializeAsString();
}

}  // namespace

TEST_CASE("Typed fields give the bytes that raw_data would", "[reader]") {
  const auto [dtype, count, entries, expected] = GENERATE(table<int, int, Ints, std::string>({
      {TensorProto::FLOAT, 1, {1}, "\0\0\x80\x3f"s},
      {TensorProto::COMPLEX64, 1, {0, 1}, "\0\0\0\0\0\0\x80\x3f"s},
      {TensorProto::DOUBLE, 1, {2}, "\0\0\0\0\0\0\0\x40"s},
      {TensorProto::INT64, 1, {-2}, "\xfe\xff\xff\xff\xff\xff\xff\xff"s},
      {TensorProto::UINT32, 1, {258}, "\2\1\0\0"s},
      {TensorProto::INT8, 2, {-1, 2}, "\xff\2"s},
      {TensorProto::BOOL, 2, {1, 0}, "\1\0"s},
      {TensorProto::FLOAT16, 1, {0x3C00}, "\0\x3c"s},
      {TensorProto::FLOAT8E8M0, 1, {0x7F}, "\x7f"s},
      {TensorProto::INT4, 3, {0xE1, 0x03}, "\xe1\3"s},
      {TensorProto::UINT2, 5, {0xE4, 0x01}, "\xe4\1"s},
  }));
  CAPTURE(dtype);
  onnx::ModelProto model = with_weight(dtype, count);
  TensorProto& weight = weight_of(model);
  for (const std::int64_t entry : entries) {
    switch (dtype) {
      case TensorProto::FLOAT:
      case TensorProto::COMPLEX64: weight.add_float_data(static_cast<float>(entry)); break;
      case TensorProto::DOUBLE: weight.add_double_data(static_cast<double>(entry)); break;
      case TensorProto::INT64: weight.add_int64_data(entry); break;
      case TensorProto::UINT32: weight.add_uint64_data(static_cast<std::uint64_t>(entry)); break;
      default: weight.add_int32_data(static_cast<int>(entry));
    }
  }
  CHECK(bytes_of(parse_serialized(model.SerializeAsString())) == expected);
}

TEST_CASE("Large data stays in the file's bytes", "[reader]") {
  const bool is_raw = GENERATE(true, false);
  const bool is_constant = GENERATE(true, false);
  std::vector<float> values(1000);
  std::iota(values.begin(), values.end(), 0.0F);
  onnx::ModelProto model = with_weight(TensorProto::FLOAT, 1000);
  if (is_raw) weight_of(model).set_raw_data(values.data(), values.size() * sizeof(float));
  if (!is_raw) weight_of(model).mutable_float_data()->Assign(values.begin(), values.end());
  if (is_constant) {
    const TensorProto weight = weight_of(model);
    model = message_of("m () => (w) { w = Constant <value = float {0}> () }");
    *model.mutable_graph()->mutable_node(0)->mutable_attribute(0)->mutable_t() = weight;
  }
  const Bytes file = Bytes::owning(model.SerializeAsString());
  const Tensor tensor = *parse_bytes(file).value("w").tensor();
  CHECK(std::less{}(file.span.data(), tensor.bytes().data()));
  CHECK(std::less{}(tensor.bytes().data(), &file.span.back()));
  CHECK(std::ranges::equal(tensor.view<float>(), values));
}

TEST_CASE("Weights are intact after the walk has dropped its pages", "[reader]") {
  const std::string data(std::size_t{17} << 20U, 'w');
  onnx::ModelProto model = with_weight(TensorProto::UINT8, std::ssize(data));
  weight_of(model).set_raw_data(data);
  const TemporaryFolder folder;
  const bool from_file = bytes_of(parse_file(folder.write("m.onnx", model.SerializeAsString()))) == data;
  const bool from_memory = bytes_of(parse_serialized(model.SerializeAsString())) == data;
  CHECK(from_file);
  CHECK(from_memory);
}

TEST_CASE("A long list of varints is counted, and decoded on first use", "[reader]") {
  onnx::ModelProto model = with_weight(TensorProto::INT32, 2000);
  for (int i = 0; i < 2000; ++i) weight_of(model).add_int32_data(i - 1000);
  CHECK(parse_serialized(model.SerializeAsString()).value("w").tensor()->view<std::int32_t>()[7] == -993);
  weight_of(model).add_int32_data(0);
  CHECK(diagnostics_of(parse_serialized(model.SerializeAsString())) ==
        "error[bad-tensor] w: it lists 2001 values, but int32[2000] takes 2000");
}

TEST_CASE("Fields come in any order, repeat, and may be unknown", "[reader]") {
  onnx::ModelProto model = message_of(passes_weight);
  model.mutable_graph()->clear_initializer();
  const std::string ones(2000, '\1');
  const std::string twos(2000, '\2');
  TensorProto header;
  header.set_name("w");
  header.set_data_type(TensorProto::UINT8);
  header.add_dims(2000);
  const std::string group = "\xfb\x07\x08\x01\xfc\x07";
  const auto [fields, expected] = GENERATE_COPY(table<std::string, std::string>({
      {delimited(TensorProto::kRawDataFieldNumber, ones) + group, ones},
      {delimited(TensorProto::kRawDataFieldNumber, ones) + delimited(TensorProto::kRawDataFieldNumber, twos),
       twos},
      {delimited(TensorProto::kInt32DataFieldNumber, ones.substr(1)) + "\x28\x02", ones.substr(1) + '\2'},
  }));
  // A second graph field is merged into the first.
  const std::string graph_part =
      delimited(onnx::GraphProto::kInitializerFieldNumber, fields + header.SerializeAsString());
  const Graph graph = parse_serialized(delimited(onnx::ModelProto::kGraphFieldNumber, graph_part) + group +
                                       model.SerializeAsString());
  CHECK(type_of(graph) == "uint8[2000]");
  CHECK(bytes_of(graph) == expected);
}

TEST_CASE("A tensor that contradicts itself is named", "[reader]") {
  const auto [dtype, count, raw, expected] = GENERATE(table<int, std::int64_t, std::string, std::string>({
      {TensorProto::FLOAT, 2, "abc", "it holds 3 bytes, but float[2] takes 8"},
      {TensorProto::FLOAT, 2, "", "it lists 0 values, but float[2] takes 2"},
      {TensorProto::FLOAT, -1, "", "negative"},
      {TensorProto::DOUBLE, std::int64_t{1} << 62, "", "overflow"},
      {TensorProto::STRING, 1, "", "it lists 0 strings"},
      {99, 1, "a", "dtype number 99"},
  }));
  onnx::ModelProto model = with_weight(dtype, count);
  weight_of(model).set_raw_data(raw);
  const Graph graph = parse_serialized(model.SerializeAsString());
  CHECK(graph.diagnostics().size() == 1);
  CHECK_THAT(diagnostics_of(graph),
             ContainsSubstring("error[bad-tensor] w: ") && ContainsSubstring(expected));
}

TEST_CASE("A sparse initializer has its dense shape and contents", "[reader]") {
  onnx::ModelProto model =
      message_of("m (float[1] x) => (y) <int64[1] s = {4}, int64[1] i = {1}> { y = Expand (x, s) }");
  onnx::SparseTensorProto& sparse = *model.mutable_graph()->add_sparse_initializer();
  *sparse.mutable_values() = model.graph().initializer(0);
  *sparse.mutable_indices() = model.graph().initializer(1);
  sparse.add_dims(3);
  model.mutable_graph()->clear_initializer();
  CHECK(type_of(parse_serialized(model.SerializeAsString())) == "float[0, 4, 0]");
}

TEST_CASE("A file of another kind is called what it is", "[reader]") {
  const auto [bytes, expected] = GENERATE(table<std::string, std::string>({
      {"", "empty"},
      {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
      {"PK\3\4data", "zip"},
      {"\x1f\x8b\x08", "gzip"},
      {"\xEF\xBB\xBF\r\n<!DOCTYPE html>", "HTML"},
      {R"({"model_type": "bert"})", "JSON"},
      {"\x1c\0\0\0TFL3"s, "TFLite"},
      {"GGUF\3\0\0\0"s, "GGUF"},
      {"\x08\1\0\0\0\0\0\0{\"a\""s, "safetensors"},
      {"\xff\xfe<\0"s, "UTF-16"},
      {"\7\7\7\7", "not an ONNX model"},
      {"just some words", "not valid ONNX text syntax"},
      {"<ir_version: 99999999999999999999>", "out of range"},
  }));
  const Graph graph = parse_serialized(bytes);
  CHECK_FALSE(graph.ok());
  CHECK_THAT(diagnostics_of(graph), ContainsSubstring(expected));
}

TEST_CASE("A file that is cut anywhere is called truncated", "[reader]") {
  onnx::ModelProto model = message_of(small_model);
  model.mutable_opset_import()->RemoveLast();
  const std::string whole = model.SerializeAsString();
  for (std::size_t length = 1; length < whole.size(); ++length) {
    CAPTURE(length);
    const Graph graph = parse_serialized(whole.substr(0, length));
    CHECK_FALSE(graph.ok());
    CHECK_THAT(diagnostics_of(graph), ContainsSubstring("truncated"));
  }
}

TEST_CASE("Changed bytes give a graph or a diagnostic", "[reader][property]") {
  const std::string whole = message_of(small_model).SerializeAsString();
  std::mt19937 random{1};
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes = whole;
    for (int i = 0; i <= trial % 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    REQUIRE(run_pipeline(bytes).ends_with("}\n"));
  }
}

TEST_CASE("Text syntax may have a byte order mark and CRLF", "[reader]") {
  const std::string source =
      "\xEF\xBB\xBF# A comment\r\n<ir_version: 8,\r\n opset_import: [\"\" : 18]>\r\n"s + small_model + "\r\n";
  CHECK(type_of(parse_serialized(source)) == "float[3, n]");
  CHECK(type_of(parse_text(source)) == "float[3, n]");
}

TEST_CASE("External data is read from the model's folder, on first use", "[external]") {
  const TemporaryFolder folder;
  const auto path =
      folder.write("m\xC3\xB6 del/model.onnx",
                   external_model({{"location", "sub/a..b"}, {"offset", "2"}, {"length", "4"}}));

  const Graph absent = parse_file(path);
  CHECK(diagnostics_of(absent) == "warning[missing-weights]: the weights file 'sub/a..b' is absent");
  CHECK(to_string(absent.value("y").type()) == "uint8[4]");
  CHECK_THROWS_AS(absent.value("w").tensor()->bytes(), Fault);

  folder.write("m\xC3\xB6 del/sub/a..b", "01234");
  CHECK_THAT(diagnostics_of(parse_file(path)), ContainsSubstring("has 5 bytes, but 'w' needs 6"));
  folder.write("m\xC3\xB6 del/sub/a..b", "012345");
  CHECK(bytes_of(parse_file(path)) == "2345");
  CHECK(bytes_of(parse_serialized(external_model({{"location", "sub/a..b"}}),
                                  {.data_folder = path.parent_path()})) == "0123");
}

TEST_CASE("Wrong external keys are errors", "[external]") {
  const auto [location, key, value, expected] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"", "offset", "0", "has no location"},
          {"/weights", "offset", "0", "'/weights' must be a relative path"},
          {"a/../../weights", "offset", "0", "stays in the model's folder"},
          {"weights", "offset", "-4", "offset is '-4'"},
          {"weights", "offset", "0x10", "offset is '0x10'"},
          {"weights", "length", "5", "length is 5, but its type takes 4 bytes"},
      }));
  CHECK_THAT(diagnostics_of(parse_serialized(external_model({{"location", location}, {key, value}}))),
             ContainsSubstring("error[bad-external-data] w: ") && ContainsSubstring(expected));
}

TEST_CASE("A link is followed only to where the model really is", "[external]") {
  const TemporaryFolder folder;
  const auto snapshot = folder.path() / "snapshot";
  std::filesystem::create_directory(snapshot);
  std::filesystem::create_symlink(folder.write("blobs/1", external_model({{"location", "weights"}})),
                                  snapshot / "model.onnx");
  const auto [target, expected] = GENERATE(table<std::string, std::string>({
      {"blobs/2", "uint8[4]"},
      {"snapshot/other", "uint8[4]"},
      {"blobs-private/2", "is a link that leads out of the model's folder"},
  }));
  std::filesystem::create_symlink(folder.write(target, "data"), snapshot / "weights");
  CHECK_THAT(type_of(parse_file(snapshot / "model.onnx")), ContainsSubstring(expected));
}

TEST_CASE("A file that cannot be opened throws", "[reader]") {
  CHECK_THROWS_AS(parse_file("models/absent.onnx"), FileError);
  CHECK_THROWS_AS(parse_file("models"), FileError);
}

TEST_CASE("An initializer is read alike in every layout of its fields", "[reader]") {
  TensorProto weight;
  weight.set_name("w");
  weight.set_data_type(TensorProto::UINT8);
  const std::string header = weight.SerializeAsString();
  const std::string data = delimited(TensorProto::kRawDataFieldNumber, "abcdef");
  const std::string fields =
      GENERATE_COPY("\x08\x02\x08\x03" + header + data, data + header + "\x08\x82\x00\x08\x03"s,
                    delimited(TensorProto::kDimsFieldNumber, "\2\3") + header + data,
                    "\x08\x02\x08\x03" + header + "\x70\x01\x70\x00"s + data);
  onnx::ModelProto model = message_of(passes_weight);
  model.mutable_graph()->clear_initializer();
  const Graph graph = parse_serialized(
      model.SerializeAsString() + delimited(onnx::ModelProto::kGraphFieldNumber,
                                            delimited(onnx::GraphProto::kInitializerFieldNumber, fields)));
  CHECK(type_of(graph) == "uint8[2, 3]");
  CHECK(bytes_of(graph) == "abcdef");
}
