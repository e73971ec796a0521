#pragma once

#include <string>

/// Reads and decodes a model with protobuf alone, and returns its number of nodes.
int decode_only(const std::string& path);

/// Reads and decodes a model, then runs libonnx's shape inference with data propagation.
int infer_with_libonnx(const std::string& path);
