#include "layer_title.hpp"

#include "strata/layers/opaque.hpp"

namespace strata {

bool names_operation(const Field& field) { return field.name == "op" || field.name == "cell"; }

std::string layer_title(const Layer& layer) {
  if (const auto* opaque = layer.as<Opaque>())
    return text("Opaque {}{}{}", opaque->domain, opaque->domain.empty() ? "" : ".", opaque->op_type);
  for (const Field& field : layer.descriptor().fields()) {
    if (names_operation(field)) return text("{}.{}", layer.kind(), field.value);
  }
  return std::string{layer.kind()};
}

}  // namespace strata
