#pragma once

#include <map>

#include "strata/graph/descriptor.hpp"

namespace strata::description {

/// What a description may say of a kind of layer.
struct LayerSchema {
  /// With their default values, which show their types.
  Fields fields;
  /// The words that each enum among them can be.
  std::map<std::string, Strings, std::less<>> words{};
};

using LayerSchemas = std::map<std::string, LayerSchema, std::less<>>;

/// Every built-in kind, by name.
[[nodiscard]] const LayerSchemas& built_in_schemas();

}  // namespace strata::description
