#include "peer.hpp"

#include <fstream>

#include <onnx/shape_inference/implementation.h>

namespace {

onnx::ModelProto decode(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  onnx::ModelProto model;
  if (!model.ParseFromIstream(&file)) throw std::runtime_error("cannot decode " + path);
  return model;
}

}  // namespace

int decode_only(const std::string& path) { return decode(path).graph().node_size(); }

int infer_with_libonnx(const std::string& path) {
  onnx::ModelProto model = decode(path);
  const onnx::ShapeInferenceOptions options{/*check_type_val=*/false, /*strict_mode_val=*/0,
                                            /*data_prop_val=*/true};
  onnx::shape_inference::InferShapes(model, onnx::OpSchemaRegistry::Instance(), options);
  return model.graph().node_size();
}
