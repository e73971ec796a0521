#include "strata/editing/finding.hpp"

#include <algorithm>

#include "nodes.hpp"
#include "strata/bindings/table.hpp"
#include "strata/graph/glob.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/proto/messages.hpp"

namespace strata {
namespace editing {
namespace {

/// Of an attribute that is a field of a `NodeProto`; nothing unless it holds numbers or text.
Field::Data decoded(const std::string& field) {
  using onnx::AttributeProto;
  onnx::NodeProto node;
  if (!node.ParsePartialFromString(field) || node.attribute().empty()) return {};
  const AttributeProto& attribute = node.attribute(0);
  switch (attribute.type()) {
    case AttributeProto::INT: return std::int64_t{attribute.i()};
    case AttributeProto::FLOAT: return attribute.f();
    case AttributeProto::STRING: return attribute.s();
    case AttributeProto::INTS: return Ints{attribute.ints().begin(), attribute.ints().end()};
    case AttributeProto::FLOATS: return Floats{attribute.floats().begin(), attribute.floats().end()};
    case AttributeProto::STRINGS: return Strings{attribute.strings().begin(), attribute.strings().end()};
    default: return {};
  }
}

Field::Data as_field(const bindings::Datum& datum) {
  return std::visit(
      []<class T>(const T& held) -> Field::Data {
        if constexpr (std::same_as<T, Type>) {
          return {};
        } else {
          return held;
        }
      },
      datum);
}

/// The attribute in the newest form that has it. Null for an operator that Strata does not know.
const proto::AttributeSignature* formal_named(std::string_view domain, std::string_view type,
                                              const std::string& name) {
  const proto::AttributeSignature* formal = nullptr;
  for (const proto::Signature& form : proto::signatures_of(domain, type)) {
    const auto found = std::ranges::find(form.attributes, name, &proto::AttributeSignature::name);
    if (found != form.attributes.end()) formal = &*found;
    if (std::ranges::count(form.inputs, name, &detail::InputSignature::name) > 0)
      throw std::invalid_argument(
          printable(text("{} of {} is an input in some opsets, so a form lists it as one", name, type)));
  }
  if (!formal && bindings::find_row(domain, type))
    throw std::invalid_argument(printable(text("{} has no attribute {}", type, name)));
  return formal;
}

}  // namespace
}  // namespace editing

std::string operator_of(const Layer& layer) {
  if (!layer.op_type().empty()) return std::string{layer.op_type()};
  const auto choice = editing::node_of(layer);
  return choice ? choice->op_type : "";
}

Fields attributes_of(const Layer& layer) {
  const auto choice = editing::node_of(layer);
  if (!choice) return {};
  Fields fields;
  const auto add = [&](std::string_view name, Field::Data value) {
    if (!std::holds_alternative<std::monostate>(value) && std::ranges::count(fields, name, &Field::name) == 0)
      fields.push_back({std::string{name}, std::move(value)});
  };
  for (const auto& [name, value, original] : choice->attributes)
    add(name, original.empty() ? editing::as_field(value) : editing::decoded(original));
  if (!choice->form) return fields;
  for (const proto::AttributeSignature& formal : choice->form->attributes)
    add(formal.name, editing::as_field(bindings::default_of(formal).value_or(std::monostate{})));
  return fields;
}

std::vector<const Layer*> find_layers(const Graph& graph, const LayerQuery& query) {
  std::vector<const Layer*> found;
  std::ranges::copy_if(graph.layers(), std::back_inserter(found), [&](const Layer* layer) {
    return matches_glob(query.kind, layer->kind()) && matches_glob(query.name, layer->name()) &&
           (query.op == "*" || matches_glob(query.op, operator_of(*layer)));
  });
  return found;
}

std::function<bool(const Layer&)> match::is_operator(const std::string& type, Fields attributes,
                                                     const std::string& domain) {
  if (domain == "ai.onnx") return is_operator(type, std::move(attributes));
  if (domain.empty() && !bindings::find_row(domain, type))
    throw std::invalid_argument(printable(text("ONNX has no operator '{}'; give its domain", type)));
  for (auto& [name, value] : attributes) {
    if (const bool* flag = std::get_if<bool>(&value)) value = std::int64_t{*flag};
    if (const auto* formal = editing::formal_named(domain, type, name))
      value = editing::as_type_of(*formal, value);
  }
  // The search for a rewritten layer's operator is only worth it for these kinds.
  std::vector<std::string_view> kinds{Opaque::kind};
  for (const bindings::Row* row : bindings::all_rows()) {
    if (row->name == type) kinds.push_back(row->kind);
  }
  return [type, domain, kinds, attributes = std::move(attributes)](const Layer& layer) {
    if (layer.op_type().empty() ? std::ranges::count(kinds, layer.kind()) == 0 : layer.op_type() != type)
      return false;
    const auto choice = editing::node_of(layer);
    if (choice && choice->domain != domain) return false;
    const Fields own = attributes.empty() ? Fields{} : attributes_of(layer);
    return operator_of(layer) == type && std::ranges::all_of(attributes, [&](const Field& wanted) {
             return std::ranges::count(own, wanted) > 0;
           });
  };
}

}  // namespace strata
