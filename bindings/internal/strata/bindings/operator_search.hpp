#pragma once

// Finding the operator that expresses a layer. There is no table of what is legal: a row is written, read
// back and checked against its signature, and it expresses the layer if that gives the same descriptor.

#include "strata/bindings/imports.hpp"
#include "strata/bindings/node_origin.hpp"
#include "strata/bindings/operator_choice.hpp"
#include "strata/bindings/table.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/layers/opaque.hpp"

namespace strata::bindings {

/// Whether a runtime's own operators may stand in where ONNX has none.
enum class LastResort : std::uint8_t { none, runtime_operators };

struct SearchResult {
  /// Null if no operator expresses the layer.
  std::shared_ptr<const OperatorChoice> choice{};
  /// Then why not, such as "its operator needs opset 23".
  std::string obstacle{};
  /// What the choice takes for granted, if anything.
  std::string_view assumption{};
};

class OperatorSearch {
 public:
  /// The imports outlive this, and may grow meanwhile.
  explicit OperatorSearch(const Imports& imports, LastResort resort = LastResort::none)
      : imports_(imports), resort_(resort) {}

  /// `operands` are the layer's, with the constants of outer graphs in place of the captures for them.
  [[nodiscard]] SearchResult find(const Layer& layer, std::span<const Value* const> operands);
  /// The layer as this node, which has its inputs and outputs.
  [[nodiscard]] SearchResult as_node(const Layer& layer, const Opaque& node);

 private:
  struct Query {
    const Layer& layer;
    std::span<const Value* const> operands;
    /// What stood in the way of the operator that came closest.
    std::string obstacle{};
    /// Whether the answer depends on more than the key: on which operands are constants, and their values.
    bool reads_constants = false;
  };
  struct Known {
    Descriptor descriptor;
    SearchResult result;
  };

  [[nodiscard]] SearchResult recall_or_search(Query query);
  void make_key(const Query& query);
  [[nodiscard]] SearchResult search(Query& query) const;
  [[nodiscard]] std::optional<std::int64_t> least_later_opset(Query& query) const;
  [[nodiscard]] std::optional<OperatorChoice> attempt(Query& query, const Row& row,
                                                      std::int64_t version) const;
  [[nodiscard]] std::int64_t version_for(const Row& row) const;
  [[nodiscard]] bool is_origin(const Row& row) const;

  const Imports& imports_;
  LastResort resort_;
  NodeOrigin origin_;
  std::string key_;
  /// A model repeats a few operations throughout.
  detail::FlatMap<std::string, Known> known_;
};

}  // namespace strata::bindings
