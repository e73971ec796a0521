#pragma once

// onnx's generated messages, in the namespace `strata::onnx`: see proto/onnx.cmake. Use only what
// protobuf-lite 3.21 has: there is no reflection, and setters take no `string_view`.
#include <strata/onnx/messages.pb.h>
