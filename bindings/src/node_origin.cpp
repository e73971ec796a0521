#include "strata/bindings/node_origin.hpp"

#include "strata/proto/messages.hpp"

namespace strata::bindings {

void NodeOrigin::read(const Layer& layer) {
  using onnx::NodeProto;
  const std::span origins = detail::Assembler::origins(layer);
  op = origins.empty() ? nullptr : origins.front().op;
  name = overload = {};
  descriptions.clear();
  device_configurations.clear();
  attribute_fields.clear();
  for (proto::ByteSpan rest = op ? origins.front().node : proto::ByteSpan{}; !rest.empty();) {
    const proto::WireField field = proto::take_field(rest);
    switch (field.delimited ? field.number : 0) {
      case NodeProto::kNameFieldNumber: name = proto::as_text(field.payload); break;
      case NodeProto::kOverloadFieldNumber: overload = proto::as_text(field.payload); break;
      case NodeProto::kAttributeFieldNumber: attribute_fields.push_back(field); break;
      case NodeProto::kDocStringFieldNumber:
      case NodeProto::kMetadataPropsFieldNumber: descriptions.push_back(proto::as_text(field.whole)); break;
      case NodeProto::kDeviceConfigurationsFieldNumber: device_configurations.push_back(field.payload); break;
      default: break;
    }
  }
}

std::vector<NodeOrigin::Attribute> NodeOrigin::attributes() const {
  using onnx::AttributeProto;
  std::vector<Attribute> all;
  for (const proto::WireField& outer : attribute_fields) {
    Attribute& attribute = all.emplace_back(Attribute{.whole = proto::as_text(outer.whole)});
    for (proto::ByteSpan rest = outer.payload; !rest.empty();) {
      const proto::WireField field = proto::take_field(rest);
      switch (field.number) {
        case AttributeProto::kNameFieldNumber: attribute.name = proto::as_text(field.payload); break;
        case AttributeProto::kTypeFieldNumber:
          attribute.type = std::to_integer<int>(field.whole.back());
          break;
        case AttributeProto::kGFieldNumber: attribute.type = AttributeProto::GRAPH; break;
        case AttributeProto::kGraphsFieldNumber: ++attribute.graphs; break;
        case AttributeProto::kIntsFieldNumber:
        case AttributeProto::kFloatsFieldNumber:
        case AttributeProto::kStringsFieldNumber: attribute.has_items = true; break;
        default: break;
      }
    }
  }
  return all;
}

}  // namespace strata::bindings
