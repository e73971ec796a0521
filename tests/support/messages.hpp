#pragma once

#include <filesystem>
#include <string>

#include "strata/proto/messages.hpp"
#include "support/models.hpp"

namespace strata::test {

/// The message for a graph in text syntax, to be changed in ways that the syntax cannot express.
onnx::ModelProto message_of(const std::string& graph);

Graph parse_serialized(std::string bytes, const ParseOptions& options = {});

/// A protobuf field that has a length.
std::string delimited(int number, const std::string& payload);

/// A new folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes a file, with any folders above it, and returns its path.
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace strata::test
