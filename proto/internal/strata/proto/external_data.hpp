#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include <onnx/onnx_pb.h>

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/tensor.hpp"

namespace strata::proto {

/// The files beside a model that hold its weights. Each is mapped on first use, and only if it
/// really lies in the model's folder.
class ExternalData {
 public:
  /// `model` is the model's own path, if it has one; a link there makes its target's folder the model's too.
  ExternalData(std::filesystem::path folder, std::filesystem::path model)
      : folder_(std::move(folder)), model_(std::move(model)) {}

  /// What loads the `size` bytes of an external tensor. Throws a `Fault` if its keys are wrong.
  std::function<Bytes()> locate(const onnx::TensorProto& tensor, std::int64_t size);

  /// A warning for each file that is absent or too short for the tensors so far.
  [[nodiscard]] std::vector<Diagnostic> missing_files() const;

 private:
  struct File;

  std::shared_ptr<File> open(const std::string& location);

  std::filesystem::path folder_;
  std::filesystem::path model_;
  std::map<std::string, std::shared_ptr<File>, std::less<>> files_;
};

}  // namespace strata::proto
