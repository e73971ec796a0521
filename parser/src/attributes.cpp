#include "attributes.hpp"

namespace strata::parser {

using onnx::AttributeProto;

AttributeProto::AttributeType type_of(const AttributeProto& attribute) {
  if (attribute.type() != AttributeProto::UNDEFINED) return attribute.type();
  if (attribute.has_i()) return AttributeProto::INT;
  if (attribute.has_f()) return AttributeProto::FLOAT;
  if (attribute.has_s()) return AttributeProto::STRING;
  if (attribute.has_t()) return AttributeProto::TENSOR;
  if (attribute.has_g()) return AttributeProto::GRAPH;
  if (!attribute.floats().empty()) return AttributeProto::FLOATS;
  return attribute.strings().empty() ? AttributeProto::INTS : AttributeProto::STRINGS;
}

bindings::Datum read_attribute(Model& model, const AttributeProto& attribute) {
  switch (type_of(attribute)) {
    case AttributeProto::INT: return attribute.i();
    case AttributeProto::FLOAT: return attribute.f();
    case AttributeProto::STRING: return attribute.s();
    case AttributeProto::INTS: return Ints{attribute.ints().begin(), attribute.ints().end()};
    case AttributeProto::FLOATS: return Floats{attribute.floats().begin(), attribute.floats().end()};
    case AttributeProto::STRINGS: return Strings{attribute.strings().begin(), attribute.strings().end()};
    case AttributeProto::TENSOR: return model.tensors.read(attribute.t());
    case AttributeProto::SPARSE_TENSOR: return model.tensors.read(attribute.sparse_tensor());
    case AttributeProto::TYPE_PROTO: return model.types.read(attribute.tp());
    default: return std::monostate{};
  }
}

}  // namespace strata::parser
