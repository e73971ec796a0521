#pragma once

#include "model.hpp"
#include "strata/graph/flat_map.hpp"

namespace strata::parser {

class Scope;

/// An attribute under the name that its reader knows it by, which a function's reference may have changed.
struct Attribute {
  std::string_view name;
  const onnx::AttributeProto* value;
};

/// A node as diagnostics name it; empty for a graph's own inputs and outputs.
struct NodeName {
  std::string_view name{};
  std::string_view op_type{};

  NodeName() = default;
  NodeName(std::string_view node_name, std::string_view first_output, std::string_view type)
      : name(node_name.empty() ? first_output : node_name), op_type(type) {}
  NodeName(const onnx::NodeProto& node)
      : NodeName(node.name(), node.output().empty() ? "" : std::string_view{node.output(0)}, node.op_type()) {
  }
};

/// The outer values that the subgraphs of one node read, in the order in which they were met.
struct Captures {
  Scope& outer;
  Values values{};
  detail::FlatSet<const Value*> seen{};
  /// For each subgraph so far, how many of them it has as inputs.
  std::vector<std::size_t> taken{};
};

/// The names of one graph or of one function call. A name may be read before it is defined.
class Scope {
 public:
  /// The model's main graph.
  Scope(Model& model, Opsets& opsets) : model_(model), graph_(model.graph), opsets_(opsets) {}
  /// A subgraph. Its own names must be announced before any node is read.
  Scope(Graph& subgraph, Captures& captures, std::string_view step);
  /// A function body that is inlined into the caller's graph.
  Scope(Scope& caller, Opsets& opsets, std::string_view step, std::vector<Attribute> arguments);

  [[nodiscard]] Model& model() const { return model_; }
  [[nodiscard]] Graph& graph() const { return graph_; }
  [[nodiscard]] Opsets& opsets() const { return opsets_; }
  [[nodiscard]] std::string_view path() const { return path_; }
  [[nodiscard]] Location location_of(const NodeName& node) const;
  /// The attributes of the function call around this scope; null outside functions.
  [[nodiscard]] const std::vector<Attribute>* arguments() const { return arguments_; }

  void reserve(std::size_t names) { values_.reserve(names); }
  void announce(std::string_view name);
  /// Makes a name stand for a value of the caller; null for an omitted input.
  bool bind(std::string_view name, const Value* value) { return values_.insert(name, value); }
  /// Adds the captures so far as inputs, after the subgraph's own.
  void take_captures();

  /// The value of a name in this scope alone, or null.
  [[nodiscard]] const Value* find(std::string_view name) const;
  /// Whether a graph around this one has defined the name by now.
  [[nodiscard]] bool is_defined_outside(std::string_view name) const;
  /// The value that a node, or with none the graph's output, reads under this name.
  const Value* read(std::string_view name, const NodeName& reader);
  /// The value, still undefined, that is to be made under this name. A second definition is reported.
  const Value* define(std::string_view name, const NodeName& writer);
  /// A value to stand for a second definition, which is reported at the end.
  const Value* redefine(std::string_view name, const NodeName& writer);
  /// A value with a name that is not the model's own, and is made unique at the end.
  const Value* invent(std::string_view name);
  /// Keeps a value whose definition has a reported fault from being called undefined.
  void excuse(const Value* value) { owner_->excused_.insert(value); }

  /// Reports the names that were never defined, too late, or twice.
  void close();

 private:
  struct EarlyRead {
    const Value* value;
    Location reader;
  };

  struct Redefinition {
    const Value* first;
    const Value* second;
    Location writer;
  };

  Scope(Scope& outer, Graph& graph, Opsets& opsets, std::string_view step);
  void report_redefinitions() const;
  const Value* find_or_add(std::string_view name);
  const Value* capture(const Value* outer);

  Model& model_;
  Graph& graph_;
  Opsets& opsets_;
  std::size_t depth_ = 0;
  std::string_view path_;
  detail::FlatMap<std::string_view, const Value*> values_;
  const Value* latest_ = nullptr;
  std::vector<EarlyRead> early_reads_;
  std::vector<Redefinition> redefinitions_;

  Captures* captures_ = nullptr;
  detail::FlatMap<const Value*, const Value*> captured_;

  std::vector<Attribute> own_arguments_;
  const std::vector<Attribute>* arguments_ = nullptr;
  /// What sets the values of this call apart from those of others.
  std::string prefix_;

  /// The scope of the graph itself, which keeps the two lists below.
  Scope* owner_ = this;
  Values invented_;
  detail::FlatSet<const Value*> excused_;
};

}  // namespace strata::parser
