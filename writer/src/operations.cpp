#include "strata/writer/operations.hpp"

#include "types.hpp"
#include "weights.hpp"

namespace strata::writer {
namespace {

using onnx::AttributeProto;
using onnx::NodeProto;

/// Sets all of an attribute that is not a tensor, other than its name.
struct AttributeSetter {
  AttributeProto& message;

  AttributeProto::AttributeType operator()(std::int64_t number) const {
    message.set_i(number);
    return AttributeProto::INT;
  }
  AttributeProto::AttributeType operator()(float number) const {
    message.set_f(number);
    return AttributeProto::FLOAT;
  }
  AttributeProto::AttributeType operator()(const std::string& word) const {
    message.set_s(word);
    return AttributeProto::STRING;
  }
  AttributeProto::AttributeType operator()(const Ints& numbers) const {
    message.mutable_ints()->Add(numbers.begin(), numbers.end());
    return AttributeProto::INTS;
  }
  AttributeProto::AttributeType operator()(const Floats& numbers) const {
    message.mutable_floats()->Add(numbers.begin(), numbers.end());
    return AttributeProto::FLOATS;
  }
  AttributeProto::AttributeType operator()(const Strings& words) const {
    for (const std::string& word : words) message.add_strings(word);
    return AttributeProto::STRINGS;
  }
  AttributeProto::AttributeType operator()(const Type& type) const {
    write_type(type, *message.mutable_tp());
    return AttributeProto::TYPE_PROTO;
  }
  AttributeProto::AttributeType operator()(const auto& /*other*/) const { return AttributeProto::UNDEFINED; }
};

}  // namespace

proto::Encoding encode_operation(const bindings::OperatorChoice& choice) {
  proto::Encoding fields;
  fields.add_text(NodeProto::kOpTypeFieldNumber, choice.op_type);
  if (!choice.domain.empty()) fields.add_text(NodeProto::kDomainFieldNumber, choice.domain);
  for (const auto& [name, value, original] : choice.attributes) {
    original.empty() ? fields.add_message(NodeProto::kAttributeFieldNumber, encode_attribute(name, value))
                     : fields.append(original);
  }
  if (!choice.overload.empty()) fields.add_text(NodeProto::kOverloadFieldNumber, choice.overload);
  return fields;
}

proto::Encoding encode_attribute(std::string_view name, const bindings::Datum& value) {
  if (const auto* tensor = std::get_if<Tensor>(&value)) return Weights{}.attribute(name, *tensor);
  AttributeProto message;
  message.set_name(std::string{name});
  message.set_type(std::visit(AttributeSetter{message}, value));
  proto::Encoding encoded;
  encoded.append(message.SerializePartialAsString());
  return encoded;
}

const proto::Encoding& Operations::of(const std::shared_ptr<const bindings::OperatorChoice>& choice) {
  auto& [owner, fields] = known_[static_cast<const void*>(choice.get())];
  if (!owner) {
    owner = choice;
    fields = encode_operation(*choice);
  }
  return fields;
}

}  // namespace strata::writer
