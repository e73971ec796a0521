#pragma once

#include "strata/graph/graph.hpp"

namespace strata::bindings {

/// The version of ONNX's own domain that the graph's model was read in; nothing for a graph built by hand.
[[nodiscard]] std::optional<std::int64_t> source_opset(const Graph& graph);

/// The opsets that a saved model imports.
class Imports {
 public:
  /// Those of the graph's model. That of ONNX's own domain is `opset`, else the one that a pass was given.
  Imports(const Graph& graph, std::optional<std::int64_t> opset);

  /// Nothing if the domain is not imported.
  [[nodiscard]] std::optional<std::int64_t> find(std::string_view domain) const;
  /// The version of ONNX's own domain, whether it is imported yet or not.
  [[nodiscard]] std::int64_t opset() const { return opset_; }
  /// Imports a domain, unless it is imported already.
  void add(std::string_view domain, std::int64_t version);
  [[nodiscard]] std::span<const ModelInfo::Opset> all() const { return all_; }
  /// Whether that of ONNX's own domain is not the model's.
  [[nodiscard]] bool is_changed() const { return is_changed_; }
  /// Whether the graph was read in an earlier one than this.
  [[nodiscard]] bool was_before(std::int64_t opset) const { return source_ && *source_ < opset; }

 private:
  std::vector<ModelInfo::Opset> all_;
  std::optional<std::int64_t> source_;
  std::int64_t opset_ = 0;
  bool is_changed_ = false;
};

}  // namespace strata::bindings
