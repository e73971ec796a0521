#pragma once

// Finding the operator that states a layer. There is no table of what is legal: a row is written, read back,
// and checked against its signature, and it states the layer if that gives the same descriptor.

#include "node_origin.hpp"
#include "strata/bindings/table.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/writer/save.hpp"
#include "versions.hpp"
#include "weights.hpp"

namespace strata::writer {

/// A node without its names and subgraphs.
struct Statement {
  struct GraphAttribute {
    std::string name;
    /// Set for a list of graphs.
    std::optional<std::size_t> count{};
  };

  std::string domain{};
  std::int64_t version = 0;
  /// Null for an operator that Strata does not know.
  const proto::Signature* form = nullptr;
  bindings::Wiring wiring{};
  std::vector<GraphAttribute> graphs{};
  std::string op_type{};
  /// The node's fields for its operator, and for all other attributes.
  proto::Encoding operation{};

  /// The node's slots, given the layer's without its captures. False if the node has no place for one.
  bool arrange_inputs(Values& slots) const;
  bool arrange_outputs(Values& slots) const;
  [[nodiscard]] bool holds(std::size_t slot) const;
};

/// Whether a runtime's own operators may stand in where ONNX has none.
enum class LastResort : std::uint8_t { none, runtime_operators };

class Statements {
 public:
  Statements(const Imports& imports, const SaveOptions& options) : imports_(imports), options_(options) {}

  /// Null if no operator states the layer. `inputs` are the layer's without its captures; where one stands
  /// for a constant of a graph around it, they have that constant.
  std::shared_ptr<const Statement> find(const Layer& layer, const Values& inputs, LastResort resort);
  /// What stood in the way in the last `find` that failed; empty if no operator came close.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

 private:
  struct Query {
    const Layer& layer;
    const Values& inputs;
    const bindings::Row& row;
    std::int64_t version;
  };
  struct Known {
    Descriptor descriptor;
    std::shared_ptr<const Statement> statement;
  };

  void make_key(const Layer& layer, const Values& inputs);
  std::optional<Statement> search(const Layer& layer, const Values& inputs, LastResort resort);
  std::optional<Statement> attempt(const Query& query);
  bool fits_signature(const Query& query, const Statement& statement, const Values& inputs,
                      const Values& outputs);
  std::optional<Statement> state_unknown(const Opaque& node);
  [[nodiscard]] std::int64_t version_for(const bindings::Row& row) const;
  [[nodiscard]] bool is_origin(const bindings::Row& row) const;
  void add_attribute(std::string_view name, const bindings::Datum& value, Statement& statement);

  const Imports& imports_;
  const SaveOptions& options_;
  /// Attributes hold their tensors inside.
  Weights weights_;
  NodeOrigin origin_;
  std::string obstacle_;
  std::string key_;
  /// A model repeats a few operations throughout.
  detail::FlatMap<std::string, Known> known_;
};

/// How many of a layer's last inputs its subgraphs capture.
[[nodiscard]] std::size_t captures_of(const Layer& layer);

}  // namespace strata::writer
