#include "strata/proto/metadata.hpp"

#include <algorithm>

#include "strata/proto/model_file.hpp"
#include "strata/proto/node_outline.hpp"

namespace strata::proto {
namespace {

bool has_descriptions(const auto& message) {
  return message.has_doc_string() || !message.metadata_props().empty();
}

/// Whether a `Type` holds all of it.
bool is_plain_type(const onnx::TypeProto& type) {
  if (type.has_denotation() || type.has_sparse_tensor_type() || type.has_opaque_type()) return false;
  if (type.has_sequence_type()) return is_plain_type(type.sequence_type().elem_type());
  if (type.has_optional_type()) return is_plain_type(type.optional_type().elem_type());
  if (type.has_map_type()) return is_plain_type(type.map_type().value_type());
  return std::ranges::none_of(type.tensor_type().shape().dim(),
                              [](const auto& dim) { return dim.has_denotation(); });
}

class MetadataCollector {
 public:
  explicit MetadataCollector(const onnx::GraphProto& graph) {
    copy_descriptions(graph, found_);
    *found_.mutable_quantization_annotation() = graph.quantization_annotation();
    for (const auto* infos : {&graph.input(), &graph.output(), &graph.value_info()}) {
      for (const onnx::ValueInfoProto& info : *infos) add(info);
    }
    for (const onnx::TensorProto& tensor : graph.initializer()) add(tensor);
    for (const onnx::SparseTensorProto& sparse : graph.sparse_initializer())
      found_.add_sparse_initializer()->mutable_values()->set_name(sparse.values().name());
    for (const onnx::NodeProto& node : graph.node()) add(node);
  }

  void add(const onnx::ValueInfoProto& info) {
    if (has_descriptions(info) || !is_plain_type(info.type())) *found_.add_value_info() = info;
  }

  void add(const onnx::TensorProto& tensor) {
    if (!has_descriptions(tensor)) return;
    onnx::TensorProto& kept = *found_.add_initializer();
    kept.set_name(tensor.name());
    copy_descriptions(tensor, kept);
  }

  void add(const onnx::NodeProto& node) {
    if (node.output().empty()) return;
    if (node.op_type() != "Constant") return pass(node.output(0));
    onnx::NodeProto& kept = *found_.add_node();
    if (node.has_name()) kept.set_name(node.name());
    kept.add_output(node.output(0));
    if (node.attribute_size() == 1) kept.add_attribute()->set_name(node.attribute(0).name());
    copy_descriptions(node, kept);
  }

  /// A node that is no `Constant` comes next.
  void pass(std::string_view output) {
    for (; placed_ < found_.node_size(); ++placed_)
      found_.mutable_node(placed_)->add_input(std::string{output});
  }

  onnx::GraphProto take() { return std::move(found_); }

 private:
  onnx::GraphProto found_;
  int placed_ = 0;
};

/// Whether a message has either field. This is much quicker than decoding it.
bool has_either(ByteSpan message, int first, int second) {
  while (!message.empty()) {
    if (const int number = take_field(message).number; number == first || number == second) return true;
  }
  return false;
}

}  // namespace

onnx::GraphProto metadata_of(const onnx::GraphProto& subgraph) { return MetadataCollector{subgraph}.take(); }

onnx::GraphProto metadata_of(ModelFile& file) {
  using onnx::TensorProto;
  MetadataCollector metadata{file.model().graph()};
  for (const ByteSpan info : file.value_infos()) metadata.add(file.value_info(info));
  for (const ByteSpan tensor : file.initializers()) {
    if (has_either(tensor, TensorProto::kDocStringFieldNumber, TensorProto::kMetadataPropsFieldNumber))
      metadata.add(file.initializer(tensor));
  }
  NodeOutline outline;
  for (const ByteSpan node : file.nodes()) {
    if (!outline.read(node) || outline.op_type == "Constant") {
      metadata.add(file.node(node));
    } else if (!outline.outputs.empty()) {
      metadata.pass(outline.outputs.front());
    }
  }
  return metadata.take();
}

}  // namespace strata::proto
