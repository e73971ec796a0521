#pragma once

#include "node_state.hpp"
#include "strata/proto/node_outline.hpp"

namespace strata::parser {

/// Turns the nodes of one scope into layers, constants or inlined calls. A faulty node is reported,
/// and becomes an `Opaque` layer.
class NodeReader {
 public:
  explicit NodeReader(Scope& scope, std::size_t nodes = 0)
      : scope_(scope), model_(scope.model()), node_{scope} {
    names_.reserve(nodes);
  }

  void read(const onnx::NodeProto& proto);
  /// A node of the main graph, which is decoded only if no earlier one is like it.
  void read(proto::ByteSpan bytes);

 private:
  template <class Names>
  void connect(const NodeName& name, const Names& inputs, const Names& outputs);
  void begin(std::string_view name, const NodeName& node);
  void decode(const onnx::NodeProto& proto);
  void repeat(const Translation& translation, std::string_view name);
  void resolve_attributes();
  Meaning& settle_meaning();
  std::optional<std::string> find_unknown() const;
  void drop_stray_attributes(const Meaning& meaning);
  void translate(Meaning& meaning);
  void read_known(Meaning& meaning);
  Descriptor bind(const Meaning& meaning);
  Tensor read_constant();
  void read_unknown(Meaning& meaning, const std::string& what);
  void inline_call(const Function& function);
  void declare_in_call(Scope& call, const onnx::ValueInfoProto& info);
  void emit(Descriptor descriptor);
  void emit(const Translation& translation, std::string_view name);
  void emit_faulty();

  Scope& scope_;
  Model& model_;
  /// Reused from node to node, with the memory of its lists.
  NodeState node_;
  bool is_main_graph_ = false;
  /// The node that is being read or, outside the main graph, an excerpt of it.
  proto::ByteSpan origin_bytes_;
  proto::NodeOutline outline_;
  /// Under the bytes of an operator and its attributes.
  Translations<std::string_view> translations_;
  /// Where to keep the translation of the node that is being read.
  std::optional<Translations<std::string_view>::Key> key_;
  std::optional<Translations<const onnx::NodeProto*>::Key> function_key_;
  /// How many nodes of the model were read before this one.
  std::size_t place_ = 0;
  detail::FlatSet<std::string_view> names_;
};

}  // namespace strata::parser
