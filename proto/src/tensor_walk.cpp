#include "strata/proto/tensor_walk.hpp"

#include "strata/graph/diagnostic.hpp"
#include "strata/proto/messages.hpp"

namespace strata::proto {
namespace {

std::optional<Encoding> rewrite_part(ByteSpan message, Part part, const TensorRewrite& rewrite,
                                     std::size_t depth) {
  if (part == Part::tensor) return rewrite(message);
  if (depth > deepest_part)
    throw Fault(Code::limit, "subgraphs nest deeper than the limit of {}", limits::nesting);
  std::optional<Encoding> result;
  const std::byte* copied = message.data();
  for (ByteSpan rest = message; !rest.empty();) {
    const WireField field = take_field(rest);
    const std::optional<Part> inner = field.delimited ? part_in(part, field.number) : std::nullopt;
    if (!inner) continue;
    const std::optional<Encoding> changed = rewrite_part(field.payload, *inner, rewrite, depth + 1);
    if (!changed) continue;
    if (!result) result.emplace();
    result->append(as_text({copied, field.whole.data()}));
    result->add_message(field.number, *changed);
    copied = rest.data();
  }
  if (result) result->append(as_text({copied, message.data() + message.size()}));
  return result;
}

}  // namespace

std::optional<Part> part_in(Part parent, int field) {
  using enum Part;
  using namespace onnx;
  switch (parent) {
    case model:
      if (field == ModelProto::kGraphFieldNumber) return graph;
      if (field == ModelProto::kFunctionsFieldNumber) return function;
      if (field == ModelProto::kTrainingInfoFieldNumber) return training;
      break;
    case training:
      if (field == TrainingInfoProto::kInitializationFieldNumber) return graph;
      if (field == TrainingInfoProto::kAlgorithmFieldNumber) return graph;
      break;
    case function:
      if (field == FunctionProto::kNodeFieldNumber) return node;
      if (field == FunctionProto::kAttributeProtoFieldNumber) return attribute;
      break;
    case graph:
      if (field == GraphProto::kNodeFieldNumber) return node;
      if (field == GraphProto::kInitializerFieldNumber) return tensor;
      if (field == GraphProto::kSparseInitializerFieldNumber) return sparse_tensor;
      break;
    case node:
      if (field == NodeProto::kAttributeFieldNumber) return attribute;
      break;
    case attribute:
      if (field == AttributeProto::kTFieldNumber || field == AttributeProto::kTensorsFieldNumber)
        return tensor;
      if (field == AttributeProto::kGFieldNumber || field == AttributeProto::kGraphsFieldNumber) return graph;
      if (field == AttributeProto::kSparseTensorFieldNumber) return sparse_tensor;
      if (field == AttributeProto::kSparseTensorsFieldNumber) return sparse_tensor;
      break;
    case sparse_tensor:
      if (field == SparseTensorProto::kValuesFieldNumber) return tensor;
      if (field == SparseTensorProto::kIndicesFieldNumber) return tensor;
      break;
    case tensor: break;
  }
  return std::nullopt;
}

std::optional<Encoding> rewrite_tensors(ByteSpan message, Part part, const TensorRewrite& rewrite) {
  return rewrite_part(message, part, rewrite, 0);
}

std::set<std::string> external_locations(ByteSpan model) {
  std::set<std::string> locations;
  onnx::StringStringEntryProto entry;
  const auto note = [&](ByteSpan tensor) {
    while (!tensor.empty()) {
      const WireField field = take_field(tensor);
      if (field.number == onnx::TensorProto::kExternalDataFieldNumber &&
          entry.ParseFromArray(field.payload.data(), static_cast<int>(field.payload.size())) &&
          entry.key() == "location")
        locations.insert(entry.value());
    }
    return std::nullopt;
  };
  try {
    rewrite_tensors(model, Part::model, note);
  } catch (const Fault&) {
    return locations;
  }
  return locations;
}

}  // namespace strata::proto
