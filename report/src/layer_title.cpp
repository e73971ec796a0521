#include "layer_title.hpp"

#include <algorithm>

#include "lines.hpp"
#include "strata/graph/kind_access.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/layers/window.hpp"

namespace strata {

Fields telling_fields(const Layer& layer) {
  if (const auto* opaque = layer.as<Opaque>()) return opaque->attributes;
  const Descriptor& descriptor = layer.descriptor();
  Fields fields = descriptor.changed_fields();
  if (fields.empty()) return fields;
  const auto drop = [&](std::string_view name) {
    std::erase_if(fields, [&](const Field& field) { return field.name == name; });
  };
  const auto drop_if_all = [&](const Ints& list, std::int64_t neutral) {
    if (!list.empty() && std::ranges::count(list, neutral) == std::ssize(list))
      drop(descriptor.name_of(&list));
  };
  const LayerTraits traits = descriptor.traits();
  if (const auto operation = detail::operation_field(descriptor)) drop(operation->name);
  drop(descriptor.name_of(traits.captures));
  // Exporters spell out windows that do nothing.
  if (const Window* window = traits.window) {
    drop_if_all(window->strides, 1);
    drop_if_all(window->dilations, 1);
    drop_if_all(window->pads, 0);
  }
  return fields;
}

Operation Operation::of(const Layer& layer) {
  std::string kind{layer.kind()};
  if (const auto* opaque = layer.as<Opaque>())
    return {kind, (opaque->domain.empty() ? "" : opaque->domain + ".") + opaque->op_type};
  if (const auto field = detail::operation_field(layer.descriptor())) return {kind, to_string(field->value)};
  return {std::move(kind)};
}

std::string to_string(const Operation& operation) {
  if (operation.op.empty()) return operation.kind;
  return operation.kind + (operation.kind == Opaque::kind ? " " : ".") + operation.op;
}

std::string graph_facts(const Graph& graph) {
  const ModelInfo& model = graph.model();
  Strings facts;
  if (!model.producer.empty())
    facts.push_back(model.producer + (model.producer_version.empty() ? "" : " ") + model.producer_version);
  for (const auto& [domain, version] : model.opsets)
    facts.push_back(text("{} {}", domain.empty() ? "opset" : domain, version));
  facts.push_back(report::counted(graph.layers().size(), "layer"));
  return join(facts);
}

std::string field_text(const Field& field) {
  constexpr std::size_t most_listed = 12;
  const std::size_t length = std::visit(
      []<class T>(const T& data) -> std::size_t {
        if constexpr (requires { data.size(); } && !std::same_as<T, std::string>) return data.size();
        return 0;
      },
      field.value);
  if (field.value == Field::Data{true}) return printable(field.name);
  return printable(field.name + "=" +
                   (length > most_listed ? text("[{} entries]", length) : to_string(field.value)));
}

}  // namespace strata
