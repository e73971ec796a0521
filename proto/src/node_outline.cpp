#include "strata/proto/node_outline.hpp"

#include "strata/graph/diagnostic.hpp"
#include "strata/proto/messages.hpp"

namespace strata::proto {

bool NodeOutline::read(ByteSpan node) {
  using onnx::NodeProto;
  name = op_type = operation = {};
  is_plain = true;
  inputs.clear();
  outputs.clear();
  try {
    while (!node.empty()) {
      const WireField field = take_field(node);
      const std::string_view whole = as_text(field.whole);
      switch (field.delimited ? field.number : 0) {
        case NodeProto::kInputFieldNumber: inputs.push_back(as_text(field.payload)); break;
        case NodeProto::kOutputFieldNumber: outputs.push_back(as_text(field.payload)); break;
        case NodeProto::kNameFieldNumber: name = as_text(field.payload); break;
        case NodeProto::kOpTypeFieldNumber: op_type = as_text(field.payload); [[fallthrough]];
        case NodeProto::kAttributeFieldNumber:
        case NodeProto::kDomainFieldNumber:
        case NodeProto::kOverloadFieldNumber:
          operation = {operation.empty() ? whole.begin() : operation.begin(), whole.end()};
          break;
        case NodeProto::kMetadataPropsFieldNumber: check_fields(field.payload); break;
        case NodeProto::kDeviceConfigurationsFieldNumber: is_plain = false; break;
        default: break;
      }
    }
  } catch (const Fault&) {
    return false;
  }
  return true;
}

}  // namespace strata::proto
