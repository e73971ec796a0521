#pragma once

#include "strata/graph/graph.hpp"

namespace strata::test {

/// Each layer's kind and the fields that it sets: `Pad(mode=edge) Concat`.
inline std::string layers_of(const Graph& graph) {
  Strings layers;
  for (const Layer* layer : graph.layers()) {
    Strings fields;
    for (const auto& [name, value] : layer->descriptor().changed_fields())
      fields.push_back(text("{}={}", name, value));
    layers.push_back(fields.empty() ? std::string{layer->kind()}
                                    : text("{}({})", layer->kind(), join(fields)));
  }
  return join(layers, " ");
}

/// The names of some values or layers, with spaces between them.
template <class Range>
std::string names_of(const Range& items) {
  Strings names;
  for (const auto* item : items) names.emplace_back(item->name());
  return join(names, " ");
}

/// A node, in ONNX text syntax, that makes a list of int64s.
inline std::string ints(std::string_view name, const Ints& entries) {
  return text(" {} = Constant <value_ints = {}> () ", name, entries);
}

}  // namespace strata::test
