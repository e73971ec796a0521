#include "layer_title.hpp"

#include <algorithm>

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

}  // namespace strata
