#pragma once

#include <string_view>

#include "strata/graph/tensor.hpp"

namespace strata::proto {

/// The binary form of a model in ONNX text syntax. Throws a `Fault` that gives the line and column.
Bytes compile_text(std::string_view source);

}  // namespace strata::proto
