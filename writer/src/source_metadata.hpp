#pragma once

// Metadata that refers to tensors by their names, and so must follow what becomes of them.

#include <map>

#include "scope.hpp"
#include "strata/proto/model_file.hpp"

namespace strata::writer {

using NamedTensors = std::map<std::string, Tensor, std::less<>>;

/// The initializers that the model's quantization annotations name, and that `graph` no longer has. No layer
/// reads them, so passes drop them. Those in another file are left out, as it may have changed since.
[[nodiscard]] NamedTensors lost_quantization_parameters(proto::ModelFile& file, const Graph& graph);

/// A node's field for one device configuration, with only the shardings of the layer's own tensors.
[[nodiscard]] onnx::NodeDeviceConfigurationProto device_configuration_of(const Layer& layer,
                                                                         proto::ByteSpan given,
                                                                         const Scope& scope);

}  // namespace strata::writer
