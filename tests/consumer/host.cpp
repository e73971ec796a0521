// A program that has its own onnx and the full protobuf, and uses both beside Strata.

#include <iostream>

#include <google/protobuf/wrappers.pb.h>
#include <onnx/defs/parser.h>
#include <strata/strata.hpp>

int main() {
  onnx::ModelProto model;
  const auto status = onnx::OnnxParser::Parse(model, R"(
    <ir_version: 8, opset_import: ["" : 17]>
    model (float[batch, 3] x) => (float[3, batch] y) { y = Transpose (x) })");
  if (!status.IsOK()) return 1;

  const strata::Graph graph = strata::parse_bytes(strata::Bytes::owning(model.SerializeAsString()));
  if (!graph.ok() || graph.layers().front()->as<strata::Transpose>() == nullptr) return 1;

  // Only the full protobuf has reflection.
  google::protobuf::StringValue type;
  type.set_value(to_string(graph.value("y").type()));
  std::cout << model.GetTypeName() << ' '
            << type.GetReflection()->GetString(type, type.GetDescriptor()->field(0)) << '\n';
}
