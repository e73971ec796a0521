#pragma once

#include "graph_writer.hpp"

namespace strata::writer {

struct EncodedModel {
  proto::Encoding message;
  Weights weights;
  OperatorCounts operators{};
};

/// Turns a graph into a `ModelProto`, and first spells out the layers that its opset cannot state.
class ModelWriter {
 public:
  /// Infers the graph under the premises of a saved model, and checks the options against it.
  ModelWriter(Graph graph, SaveOptions options);

  [[nodiscard]] EncodedModel encode(const Placement& placement);
  /// Those of the graph if a pass made it, and those of the spelling.
  [[nodiscard]] const Strings& assumptions() const { return assumptions_; }

 private:
  void check_names() const;
  void read_source();
  [[nodiscard]] EncodedModel encode(const Graph& graph, std::optional<std::int64_t> opset,
                                    const Placement& placement, bindings::LastResort resort) const;
  [[nodiscard]] Graph spelled_out(std::optional<std::int64_t> opset) const;
  [[noreturn]] void refuse(const Inexpressible& failure) const;

  Graph graph_;
  SaveOptions options_;
  /// Whether no pass has rewritten it.
  bool is_as_read_ = false;
  /// The fields of its model that pass through unchanged.
  std::vector<std::string_view> model_fields_;
  onnx::GraphProto remarks_;
  Strings assumptions_;
};

}  // namespace strata::writer
