#include "signature_check.hpp"

namespace strata::parser {
namespace {

using onnx::AttributeProto;

/// Without the omitted slots at the end, past `most`.
std::size_t count_of(const Values& slots, std::size_t most) {
  std::size_t count = slots.size();
  while (count > most && !slots[count - 1]) --count;
  return count;
}

const Attribute* find_unknown_attribute(const NodeState& node, const proto::Signature& form) {
  const auto unknown = std::ranges::find_if(
      node.attributes, [&](const Attribute& attribute) { return !is_known_attribute(form, attribute.name); });
  return unknown == node.attributes.end() ? nullptr : &*unknown;
}

void check_count(const NodeState& node, std::string_view what, const Values& slots, std::size_t least,
                 std::size_t most) {
  const std::size_t count = count_of(slots, most);
  if (count >= least && count <= most) return;
  const bool is_unbounded = most == std::numeric_limits<int>::max();
  const std::string wanted = least == most  ? text("{}", least)
                             : is_unbounded ? text("at least {}", least)
                                            : text("{} to {}", least, most);
  throw Fault(Code::arity, "it has {} {}{}, but in opset {} it must have {}", count, what,
              count == 1 ? "" : "s", node.meaning->opset, wanted);
}

void check_inputs(NodeState& node, const proto::Signature& signature) {
  check_count(node, "input", node.inputs, signature.least_inputs, signature.most_inputs);
  node.inputs.resize(std::min(node.inputs.size(), signature.most_inputs));
  node.signatures.resize(node.inputs.size());
  for (std::size_t slot = 0; slot < node.inputs.size(); ++slot) {
    const detail::InputSignature& formal = signature.inputs[std::min(slot, signature.inputs.size() - 1)];
    if (!node.inputs[slot] && !formal.optional)
      throw Fault(Code::arity, "input {} ({}) is omitted, but is not optional", slot, formal.name);
    node.signatures[slot] = &formal;
  }
}

void check_attributes(const NodeState& node, const proto::Signature& signature) {
  if (const Attribute* unknown = find_unknown_attribute(node, signature)) {
    std::vector<std::string_view> names;
    for (const proto::AttributeSignature& formal : signature.attributes) names.push_back(formal.name);
    throw Fault(Code::bad_attribute, "it has the attribute {}, but in opset {} it takes {}", unknown->name,
                node.meaning->opset, names.empty() ? "none" : join(names));
  }
  for (const proto::AttributeSignature& formal : signature.attributes) {
    const AttributeProto* given = node.attribute(formal.name);
    if (!given && formal.required) throw Fault(Code::bad_attribute, "it needs the attribute {}", formal.name);
    if (!given) continue;
    if (type_of(*given) != formal.type) {
      throw Fault(
          Code::bad_attribute, "the attribute {} is of type {}, but must be {}", formal.name,
          AttributeProto::AttributeType_Name(type_of(*given)),
          AttributeProto::AttributeType_Name(static_cast<AttributeProto::AttributeType>(formal.type)));
    }
    if (std::ranges::count(node.attributes, formal.name, &Attribute::name) > 1)
      throw Fault(Code::bad_attribute, "it has the attribute {} twice", formal.name);
  }
}

}  // namespace

bool is_known_attribute(const proto::Signature& form, std::string_view name) {
  // Names that start with two underscores are reserved for tools' own notes.
  return name.starts_with("__") ||
         std::ranges::count(form.attributes, name, &proto::AttributeSignature::name) > 0;
}

bool fits(const NodeState& node, const proto::Signature& form) {
  const std::size_t inputs = count_of(node.inputs, form.most_inputs);
  return inputs >= form.least_inputs && inputs <= form.most_inputs &&
         count_of(node.outputs, form.most_outputs) <= form.most_outputs &&
         !find_unknown_attribute(node, form) &&
         std::ranges::none_of(form.attributes, [&](const auto& formal) {
           return formal.required && !node.attribute(formal.name);
         });
}

std::optional<std::string> unknown_part(const NodeState& node) {
  const std::string& name = node.proto->op_type();
  const proto::Signature* form = node.meaning->signature;
  if (!form) return text("the operator {} of the domain {}", name, shown_domain(node.proto->domain()));
  if (const Attribute* unknown = find_unknown_attribute(node, *form))
    return text("the attribute {} of {}", unknown->name, name);
  if (count_of(node.inputs, form->most_inputs) > form->most_inputs)
    return text("input {} of {}", form->most_inputs, name);
  if (count_of(node.outputs, form->most_outputs) > form->most_outputs)
    return text("output {} of {}", form->most_outputs, name);
  return std::nullopt;
}

void check_signature(NodeState& node) {
  const proto::Signature& signature = *node.meaning->signature;
  check_inputs(node, signature);
  check_count(node, "output", node.outputs, signature.least_outputs, signature.most_outputs);
  check_attributes(node, signature);
}

}  // namespace strata::parser
