#include "source_metadata.hpp"

#include <algorithm>

#include "strata/graph/assembler.hpp"
#include "strata/proto/tensor_reader.hpp"

namespace strata::writer {

NamedTensors lost_quantization_parameters(proto::ModelFile& file, const Graph& graph) {
  detail::FlatSet<std::string_view> lost;
  for (const onnx::TensorAnnotation& annotation : file.model().graph().quantization_annotation()) {
    for (const auto& parameter : annotation.quant_parameter_tensor_names()) {
      if (!graph.find(parameter.value())) lost.insert(std::string_view{parameter.value()});
    }
  }
  NamedTensors found;
  if (lost.size() == 0) return found;
  proto::ExternalData external{detail::Assembler::origin(graph).source->files};
  proto::TensorReader reader{file, external};
  for (const proto::ByteSpan bytes : file.initializers()) {
    const onnx::TensorProto& tensor = file.initializer(bytes);
    if (lost.contains(std::string_view{tensor.name()})) found.emplace(tensor.name(), reader.read(tensor));
  }
  return found;
}

onnx::NodeDeviceConfigurationProto device_configuration_of(const Layer& layer, proto::ByteSpan given,
                                                           const Scope& scope) {
  onnx::NodeDeviceConfigurationProto original;
  std::ignore = original.ParsePartialFromString(std::string{proto::as_text(given)});
  onnx::NodeDeviceConfigurationProto kept = original;
  kept.clear_sharding_spec();
  Values slots{layer.inputs().begin(), layer.inputs().end()};
  slots.insert(slots.end(), layer.outputs().begin(), layer.outputs().end());
  for (const onnx::ShardingSpecProto& spec : original.sharding_spec()) {
    const auto sharded = std::ranges::find_if(
        slots, [&](const Value* value) { return value && value->name() == spec.tensor_name(); });
    if (sharded != slots.end())
      (*kept.add_sharding_spec() = spec).set_tensor_name(std::string{scope.name(*sharded)});
  }
  return kept;
}

}  // namespace strata::writer
