#pragma once

#include "graph_writer.hpp"

namespace strata::writer {

struct EncodedModel {
  proto::Encoding message;
  Weights weights;
  OperatorCounts operators{};
  std::set<std::string_view> assumptions{};
};

/// Turns a graph into a `ModelProto`, and first decomposes the layers that its opset cannot express.
class ModelWriter {
 public:
  /// Infers the graph under the premises of a saved model, and checks the options against it.
  ModelWriter(Graph graph, SaveOptions options);

  [[nodiscard]] EncodedModel encode(const Placement& placement);
  /// Those of the graph if a pass made it, and those of expressing its layers.
  [[nodiscard]] const Strings& assumptions() const { return assumptions_; }
  [[nodiscard]] const Strings& warnings() const { return warnings_; }

 private:
  void check_names() const;
  bool encode_metadata(const google::protobuf::RepeatedPtrField<onnx::StringStringEntryProto>& source);
  void read_source();
  [[nodiscard]] EncodedModel encode_any(const Placement& placement);
  [[nodiscard]] EncodedModel with_warnings(const Graph& written, EncodedModel encoded);
  void assume(std::string_view assumption);
  [[nodiscard]] bool can_write(std::int64_t opset) const;
  [[nodiscard]] std::string advice() const;
  [[nodiscard]] EncodedModel encode(const Graph& graph, std::optional<std::int64_t> opset,
                                    const Placement& placement, bindings::LastResort resort) const;
  [[nodiscard]] Graph decomposed(std::optional<std::int64_t> opset,
                                 std::vector<Rewrite>* log = nullptr) const;
  [[noreturn]] void refuse(const Inexpressible& failure) const;

  Graph graph_;
  SaveOptions options_;
  /// Whether no pass has rewritten it.
  bool is_as_read_ = false;
  /// The fields of its model that pass through unchanged.
  std::vector<std::string_view> model_fields_;
  /// Its `metadata_props`, unless they are among those.
  proto::Encoding new_metadata_;
  onnx::GraphProto metadata_;
  NamedTensors lost_parameters_;
  /// The least IR version that has those fields.
  std::int64_t least_ir_version_ = 0;
  Strings assumptions_;
  Strings warnings_;
};

}  // namespace strata::writer
