#include "layer_title.hpp"

#include <algorithm>

#include "strata/layers/opaque.hpp"

namespace strata {
namespace {

bool names_operation(const Field& field) { return field.name == "op" || field.name == "cell"; }

}  // namespace

Fields telling_fields(const Layer& layer) {
  if (const auto* opaque = layer.as<Opaque>()) return opaque->attributes;
  Fields fields = layer.descriptor().changed_fields();
  std::erase_if(fields, [](const Field& field) {
    // Exporters spell out windows that do nothing.
    const auto* list = std::get_if<Ints>(&field.value);
    const bool is_of_window = field.name == "strides" || field.name == "dilations" || field.name == "pads";
    const bool is_neutral =
        list && is_of_window && std::ranges::count(*list, field.name == "pads" ? 0 : 1) == std::ssize(*list);
    return is_neutral || names_operation(field) || field.name == "captures";
  });
  return fields;
}

Operation Operation::of(const Layer& layer) {
  std::string kind{layer.kind()};
  if (const auto* opaque = layer.as<Opaque>())
    return {kind, (opaque->domain.empty() ? "" : opaque->domain + ".") + opaque->op_type};
  for (const Field& field : layer.descriptor().fields()) {
    if (names_operation(field)) return {kind, to_string(field.value)};
  }
  return {std::move(kind)};
}

std::string to_string(const Operation& operation) {
  if (operation.op.empty()) return operation.kind;
  return operation.kind + (operation.kind == Opaque::kind ? " " : ".") + operation.op;
}

}  // namespace strata
