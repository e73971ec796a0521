#pragma once

#include <unordered_map>
#include <vector>

#include "strata/graph/diagnostic.hpp"
#include "strata/proto/messages.hpp"
#include "strata/proto/skeleton.hpp"
#include "strata/proto/tensor_outline.hpp"

namespace strata::proto {

/// Throws a `Fault` if no model can have so many bytes.
void check_model_size(std::uint64_t size);
/// For a `fault` in the outermost field at `offset`.
[[noreturn]] void refuse_broken_model(const Fault& fault, std::size_t offset, bool starts_as_model);

/// A binary model, or its skeleton. Large tensor data stays where it lies, and the long lists of the main
/// graph are decoded one entry at a time, so time and memory follow the number of nodes and not the weights.
/// Bytes that are not a well-formed model throw a `Fault`.
class ModelFile {
 public:
  /// `gaps` must outlive it.
  explicit ModelFile(Bytes bytes, std::span<const SkeletonGap> gaps = {});

  /// Its main graph lacks the three lists below.
  [[nodiscard]] const onnx::ModelProto& model() const { return *model_; }
  [[nodiscard]] std::span<const ByteSpan> nodes() const { return nodes_; }
  [[nodiscard]] std::span<const ByteSpan> initializers() const { return initializers_; }
  [[nodiscard]] std::span<const ByteSpan> value_infos() const { return value_infos_; }

  /// Each result is valid until the next call of the same function.
  const onnx::NodeProto& node(ByteSpan bytes);
  const onnx::TensorProto& initializer(ByteSpan bytes);
  const onnx::ValueInfoProto& value_info(ByteSpan bytes);
  /// Much quicker than `initializer`, but null for one that has no outline.
  const TensorOutline* initializer_outline(ByteSpan bytes);

  /// The data field that was left in the file, and so is missing from the message; or null.
  [[nodiscard]] const WireField* data_left_in_file(const onnx::TensorProto& tensor) const;
  [[nodiscard]] const Bytes& bytes() const { return bytes_; }
  [[nodiscard]] const std::shared_ptr<const void>& owner() const { return bytes_.owner; }

 private:
  template <class Message>
  const Message& decode_entry(ByteSpan bytes, Message& reused);
  template <class Message>
  void decode(ByteSpan bytes, Message& message, std::size_t depth);
  void merge(ByteSpan bytes, google::protobuf::MessageLite& message) const;
  WireField take_inner_field(ByteSpan& bytes) const;
  [[nodiscard]] std::size_t offset_in_file(ByteSpan bytes) const;
  void read_model();
  void read_main_graph(ByteSpan bytes);

  // Each decodes a large field if it may lead to tensor data, and says whether it did.
  bool descend(const WireField& field, ByteSpan siblings, onnx::FunctionProto& function, std::size_t depth);
  bool descend(const WireField& field, ByteSpan siblings, onnx::TrainingInfoProto& training,
               std::size_t depth);
  bool descend(const WireField& field, ByteSpan siblings, onnx::GraphProto& graph, std::size_t depth);
  bool descend(const WireField& field, ByteSpan siblings, onnx::NodeProto& node, std::size_t depth);
  bool descend(const WireField& field, ByteSpan siblings, onnx::AttributeProto& attribute, std::size_t depth);
  bool descend(const WireField& field, ByteSpan siblings, onnx::SparseTensorProto& sparse, std::size_t depth);
  bool descend(const WireField& field, ByteSpan siblings, onnx::TensorProto& tensor, std::size_t depth);

  Bytes bytes_;
  std::span<const SkeletonGap> gaps_;
  google::protobuf::Arena arena_;
  onnx::ModelProto* model_;
  std::vector<ByteSpan> nodes_;
  std::vector<ByteSpan> initializers_;
  std::vector<ByteSpan> value_infos_;
  onnx::NodeProto* node_;
  onnx::TensorProto* initializer_;
  /// Not on the arena, where each use would leave its type behind.
  onnx::ValueInfoProto value_info_;
  TensorOutline outline_;
  std::unordered_map<const onnx::TensorProto*, WireField> left_in_file_;
};

}  // namespace strata::proto
