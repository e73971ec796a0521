#include "origins.hpp"

#include "node_state.hpp"
#include "strata/proto/node_outline.hpp"

namespace strata::parser {
namespace {

using onnx::AttributeProto;

template <class Message>
void copy_notes(const Message& from, Message& to) {
  if (from.has_doc_string()) to.set_doc_string(from.doc_string());
  *to.mutable_metadata_props() = from.metadata_props();
}

template <class Message>
bool has_notes(const Message& message) {
  return message.has_doc_string() || !message.metadata_props().empty();
}

/// Whether a `Type` holds all of it.
bool is_plain(const onnx::TypeProto& type) {
  if (type.has_denotation() || type.has_sparse_tensor_type() || type.has_opaque_type()) return false;
  if (type.has_sequence_type()) return is_plain(type.sequence_type().elem_type());
  if (type.has_optional_type()) return is_plain(type.optional_type().elem_type());
  if (type.has_map_type()) return is_plain(type.map_type().value_type());
  return std::ranges::none_of(type.tensor_type().shape().dim(),
                              [](const auto& dim) { return dim.has_denotation(); });
}

/// The node without its slots, and with a name alone for each attribute that its layer holds.
template <class Predicate>
onnx::NodeProto outline_of(const NodeState& node, const Predicate& is_held) {
  onnx::NodeProto outline;
  if (node.proto->has_name()) outline.set_name(node.proto->name());
  if (node.proto->has_overload()) outline.set_overload(node.proto->overload());
  copy_notes(*node.proto, outline);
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
  return keep(node.scope.arguments() ? node.proto : nullptr, [&] {
    return outline_of(node, [&](const Attribute& attribute) {
      return !attribute.name.starts_with("__") && std::ranges::count(ignored, attribute.name) == 0;
    });
  });
}

proto::ByteSpan Origins::opaque_excerpt(const NodeState& node) {
  const bool is_same_in_each_call = std::ranges::none_of(
      node.proto->attribute(), [](const auto& each) { return each.has_ref_attr_name(); });
  return keep(node.scope.arguments() && is_same_in_each_call ? node.proto : nullptr, [&] {
    return outline_of(node, [](const Attribute& attribute) {
      const AttributeProto::AttributeType type = type_of(*attribute.value);
      return type != AttributeProto::TYPE_PROTO && type != AttributeProto::TYPE_PROTOS &&
             type != AttributeProto::TENSORS && type != AttributeProto::SPARSE_TENSORS;
    });
  });
}

proto::ByteSpan Origins::excerpt(const onnx::GraphProto& graph, bool is_in_function) {
  return keep(is_in_function ? &graph : nullptr, [&] {
    onnx::GraphProto outline;
    copy_notes(graph, outline);
    *outline.mutable_quantization_annotation() = graph.quantization_annotation();
    const auto copy_telling = [](const auto& infos, auto& kept) {
      for (const onnx::ValueInfoProto& info : infos) {
        if (has_notes(info) || !is_plain(info.type())) *kept.Add() = info;
      }
    };
    copy_telling(graph.input(), *outline.mutable_input());
    copy_telling(graph.output(), *outline.mutable_output());
    copy_telling(graph.value_info(), *outline.mutable_value_info());
    for (const onnx::TensorProto& tensor : graph.initializer()) {
      if (!has_notes(tensor)) continue;
      onnx::TensorProto& kept = *outline.add_initializer();
      kept.set_name(tensor.name());
      copy_notes(tensor, kept);
    }
    for (const onnx::SparseTensorProto& sparse : graph.sparse_initializer())
      outline.add_sparse_initializer()->mutable_values()->set_name(sparse.values().name());
    return outline;
  });
}

}  // namespace strata::parser
