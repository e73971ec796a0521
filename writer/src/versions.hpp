#pragma once

#include "strata/graph/graph.hpp"

namespace strata::writer {

inline constexpr std::int64_t least_target_opset = 9;

/// The opsets that a saved model imports.
class Imports {
 public:
  /// Those of the graph's model; `opset` replaces that of ONNX's own domain.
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

 private:
  std::vector<ModelInfo::Opset> all_;
  std::int64_t opset_;
  bool is_changed_ = false;
};

/// The model's IR version, raised as far as the graph's contents need, and moved along with its opset.
[[nodiscard]] std::int64_t ir_version_for(const Graph& graph, const Imports& imports);

}  // namespace strata::writer
