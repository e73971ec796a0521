#pragma once

#include "node_state.hpp"
#include "translations.hpp"

namespace strata::parser {

/// Turns the nodes of one scope into layers, constants or inlined calls. A faulty node is reported,
/// and becomes an `Opaque` layer.
class NodeReader {
 public:
  explicit NodeReader(Scope& scope) : scope_(scope), model_(scope.model()), node_{scope} {}

  void read(const onnx::NodeProto& proto);
  /// A node of the main graph, which is decoded only if no earlier one is like it.
  void read(proto::ByteSpan bytes);

 private:
  template <class Names>
  void connect(const NodeName& name, const Names& inputs, const Names& outputs);
  void repeat(const Translation& translation);
  void resolve_attributes();
  void translate(Meaning& meaning);
  Descriptor bind(const Meaning& meaning);
  Tensor read_constant();
  void read_unknown(Meaning& meaning, const std::string& what);
  void inline_call(const Function& function);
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
  Translations translations_;
  /// Where to keep the translation of the node that is being read.
  std::optional<Translations::Key> key_;
};

}  // namespace strata::parser
