#pragma once

#include "node_state.hpp"

namespace strata::parser {

/// Turns the nodes of one scope into layers, constants or inlined calls. A faulty node is reported,
/// and becomes an `Opaque` layer.
class NodeReader {
 public:
  explicit NodeReader(Scope& scope) : scope_(scope), model_(scope.model()), node_{scope} {}

  void read(const onnx::NodeProto& proto);

 private:
  void connect(const onnx::NodeProto& proto);
  void resolve_attributes();
  void translate(Meaning& meaning);
  void read_constant();
  void read_unknown(Meaning& meaning, const std::string& what);
  void inline_call(const Function& function);
  void emit(Descriptor descriptor);
  void emit_faulty();

  Scope& scope_;
  Model& model_;
  /// Reused from node to node, with the memory of its lists.
  NodeState node_;
};

}  // namespace strata::parser
