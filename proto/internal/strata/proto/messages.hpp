#pragma once

#include <onnx/onnx_pb.h>

namespace strata {

/// onnx's generated messages. They are compiled under a name of their own, so that a program may link
/// any onnx beside Strata.
namespace onnx = ::ONNX_NAMESPACE;

}  // namespace strata
