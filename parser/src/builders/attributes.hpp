#pragma once

// Attributes that several families read alike.

#include "strata/parser/node.hpp"

namespace strata::parser {

/// The attribute's value, unless it is the one that stands for "not set".
template <AttributeValue T>
std::optional<T> unless(T not_set, const Node& node, std::string_view name) {
  const auto value = node.find<T>(name);
  return value == not_set ? std::nullopt : value;
}

/// The first of these attributes that is not empty.
inline std::optional<Tensor> tensor_among(const Node& node, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (auto tensor = node.find<Tensor>(name); tensor && tensor->count() > 0) return tensor;
  }
  return std::nullopt;
}

inline Tensor class_labels(const Node& node) {
  auto labels = tensor_among(node, {"classlabels_strings", "classlabels_int64s", "classlabels_ints"});
  if (!labels) throw Fault(Code::bad_attribute, "it has no class labels");
  return *std::move(labels);
}

inline Layout layout_of(const Node& node) {
  return node.find<bool>("channels_last").value_or(false) ? Layout::channels_last : Layout::channels_first;
}

}  // namespace strata::parser
