#pragma once

#include "strata/graph/flat_map.hpp"
#include "strata/proto/external_data.hpp"
#include "strata/proto/model_file.hpp"

namespace strata::proto {

/// A tensor whose `data_location` is external.
[[nodiscard]] Tensor read_external(const onnx::TensorProto& tensor, ExternalData& external);
[[nodiscard]] ExternalKeys external_keys_of(const onnx::TensorProto& tensor);

/// Turns tensor messages into tensors, which refer to large data rather than copy it.
/// A message that contradicts itself throws a `Fault`.
class TensorReader {
 public:
  TensorReader(const ModelFile& file, ExternalData& external) : file_(file), external_(external) {}

  Tensor read(const TensorOutline& tensor);
  Tensor read(const onnx::TensorProto& tensor);
  Tensor read(const onnx::SparseTensorProto& sparse);

  /// Of the tensors so far that break the specification, but have one meaning.
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  Shape read_shape(std::span<const std::int64_t> dims);

  const ModelFile& file_;
  ExternalData& external_;
  /// Equal shapes are shared, under the bytes of their dims.
  detail::FlatMap<std::string, Shape> shapes_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace strata::proto
