#include "origins.hpp"

#include "node_state.hpp"
#include "strata/proto/metadata.hpp"
#include "strata/proto/node_outline.hpp"

namespace strata::parser {
namespace {

using onnx::AttributeProto;

/// The node without its slots, and with a name alone for each attribute that is left to its layer.
template <class Predicate>
onnx::NodeProto outline_of(const NodeState& node, const Predicate& is_held) {
  onnx::NodeProto outline;
  if (node.proto->has_name()) outline.set_name(node.proto->name());
  if (node.proto->has_overload()) outline.set_overload(node.proto->overload());
  proto::copy_descriptions(*node.proto, outline);
  *outline.mutable_device_configurations() = node.proto->device_configurations();
  for (const Attribute& attribute : node.attributes) {
    AttributeProto& kept = *outline.add_attribute();
    const AttributeProto::AttributeType type = type_of(*attribute.value);
    if (type == AttributeProto::GRAPH || type == AttributeProto::GRAPHS) {
      kept.set_type(type);
      for (int i = 0; i < attribute.value->graphs_size(); ++i) kept.add_graphs();
    } else if (!is_held(attribute)) {
      kept = *attribute.value;
    }
    kept.set_name(std::string{attribute.name});
  }
  return outline;
}

/// The node, if it is in a function and the same in each call; else null.
const void* shared_node(const NodeState& node) {
  const auto is_argument = [](const AttributeProto& attribute) { return attribute.has_ref_attr_name(); };
  return node.scope.arguments() && std::ranges::none_of(node.proto->attribute(), is_argument) ? node.proto
                                                                                              : nullptr;
}

std::string_view name_of_node(proto::ByteSpan node) {
  proto::NodeOutline outline;
  if (!outline.read(node)) return {};
  return outline.name.empty() && !outline.outputs.empty() ? outline.outputs.front() : outline.name;
}

}  // namespace

Origins::Origins(Bytes model) {
  source_->model = std::move(model);
  source_->name_of = name_of_node;
}

const detail::SourceOperator* Origins::add_operator(std::string_view domain, std::string_view name,
                                                    std::int64_t opset) {
  source_->operators.push_back({source_.get(), std::string{domain}, std::string{name}, opset});
  return &source_->operators.back();
}

template <class Make>
proto::ByteSpan Origins::keep(const void* shared_by_calls, const Make& make) {
  const auto add = [&]() -> proto::ByteSpan {
    std::string bytes = make().SerializePartialAsString();
    if (bytes.empty()) return {};
    return std::as_bytes(std::span{source_->excerpts.emplace_back(std::move(bytes))});
  };
  if (!shared_by_calls) return add();
  return of_functions_.find_or_add(shared_by_calls, [&] { return std::pair{shared_by_calls, add()}; });
}

proto::ByteSpan Origins::excerpt(const NodeState& node, std::span<const std::string_view> ignored) {
  // The writer copies a plain attribute as it was written, and makes the others anew of the layer.
  constexpr std::size_t longest_copied = 256;
  return keep(shared_node(node), [&] {
    return outline_of(node, [&](const Attribute& attribute) {
      return !attribute.name.starts_with("__") && std::ranges::count(ignored, attribute.name) == 0 &&
             (attribute.value->has_t() || attribute.value->ByteSizeLong() > longest_copied);
    });
  });
}

proto::ByteSpan Origins::opaque_excerpt(const NodeState& node) {
  return keep(shared_node(node), [&] {
    return outline_of(node, [](const Attribute& attribute) {
      const AttributeProto::AttributeType type = type_of(*attribute.value);
      return type != AttributeProto::TYPE_PROTO && type != AttributeProto::TYPE_PROTOS &&
             type != AttributeProto::TENSORS && type != AttributeProto::SPARSE_TENSORS;
    });
  });
}

proto::ByteSpan Origins::excerpt(const onnx::GraphProto& graph, bool is_in_function) {
  return keep(is_in_function ? &graph : nullptr, [&] { return proto::metadata_of(graph); });
}

}  // namespace strata::parser
