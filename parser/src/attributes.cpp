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

void check_stored_type(const Model& model, const AttributeProto& attribute) {
  if (attribute.type() == AttributeProto::UNDEFINED && model.file.model().ir_version() >= 2)
    throw Fault(Code::bad_attribute, "the attribute {} states no type", attribute.name());
  const auto fields = std::to_array<std::pair<AttributeProto::AttributeType, bool>>({
      {AttributeProto::INT, attribute.has_i()},
      {AttributeProto::FLOAT, attribute.has_f()},
      {AttributeProto::STRING, attribute.has_s()},
      {AttributeProto::TENSOR, attribute.has_t()},
      {AttributeProto::GRAPH, attribute.has_g()},
      {AttributeProto::SPARSE_TENSOR, attribute.has_sparse_tensor()},
      {AttributeProto::TYPE_PROTO, attribute.has_tp()},
      {AttributeProto::INTS, !attribute.ints().empty()},
      {AttributeProto::FLOATS, !attribute.floats().empty()},
      {AttributeProto::STRINGS, !attribute.strings().empty()},
      {AttributeProto::TENSORS, !attribute.tensors().empty()},
      {AttributeProto::GRAPHS, !attribute.graphs().empty()},
  });
  for (const auto& [type, is_set] : fields) {
    if (!is_set || type == type_of(attribute)) continue;
    throw Fault(Code::bad_attribute, "the attribute {} is of type {}, but holds a value of type {}",
                attribute.name(), AttributeProto::AttributeType_Name(type_of(attribute)),
                AttributeProto::AttributeType_Name(type));
  }
}

std::size_t bytes_in(const AttributeProto& attribute) {
  if (attribute.has_g()) return 0;  // Its nodes count for themselves.
  return attribute.ByteSizeLong() + static_cast<std::size_t>(attribute.ints_size()) * sizeof(std::int64_t) +
         static_cast<std::size_t>(attribute.strings_size()) * sizeof(std::string);
}

bindings::Datum read_attribute(Model& model, const AttributeProto& attribute) {
  switch (type_of(attribute)) {
    case AttributeProto::INT: return attribute.i();
    case AttributeProto::FLOAT: return attribute.f();
    case AttributeProto::STRING: return attribute.s();
    case AttributeProto::INTS: return Ints{attribute.ints().begin(), attribute.ints().end()};
    case AttributeProto::FLOATS: return Floats{attribute.floats().begin(), attribute.floats().end()};
    case AttributeProto::STRINGS: return Strings{attribute.strings().begin(), attribute.strings().end()};
    case AttributeProto::TENSOR:
      if (model.types.is_later_dtype(attribute.t().data_type())) return std::monostate{};
      return model.tensors.read(attribute.t());
    case AttributeProto::SPARSE_TENSOR: return model.tensors.read(attribute.sparse_tensor());
    case AttributeProto::TYPE_PROTO: return model.types.read(attribute.tp());
    default: return std::monostate{};
  }
}

}  // namespace strata::parser
