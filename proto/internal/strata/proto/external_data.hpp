#pragma once

#include <filesystem>
#include <map>

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/origin.hpp"
#include "strata/graph/storage.hpp"
#include "strata/proto/tensor_outline.hpp"

namespace strata::proto {

/// The path for an external location, unless that names a drive, another machine or a device.
[[nodiscard]] std::optional<std::filesystem::path> plain_path(std::string_view location);

/// The files that hold a model's weights: its own, and those beside it. Each is opened on first use, and only
/// if it really lies in the model's folder.
class ExternalData {
 public:
  /// `files` are those that are known already. A link at their `model` makes its target's folder the model's
  /// too.
  explicit ExternalData(const detail::SourceFiles& files);

  /// The data field that a stub stands for. Throws a `Fault` if it is no stub of this model's.
  struct StubbedField {
    int number;
    Tensor bytes;
  };
  [[nodiscard]] StubbedField resolve_stub(std::string_view stub) const;

  /// Where the `size` bytes of an external tensor are. Throws a `Fault` if its keys are wrong.
  detail::StoredBytes locate(std::string_view tensor, const ExternalKeys& keys, std::int64_t size);

  /// A warning for each file that is absent, too short for the tensors so far, or too long for one.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;
  /// With all that have been asked for.
  [[nodiscard]] detail::SourceFiles files() const;
  /// The path of each file so far, or where it belongs.
  [[nodiscard]] std::vector<std::filesystem::path> paths() const;

 private:
  struct File {
    std::shared_ptr<detail::Storage> storage;
    std::uint64_t needed = 0;
    std::string furthest_tensor{};
    /// What is amiss with the first tensor that states no length and ends before the file does.
    std::optional<std::string> open_end{};
  };

  File& file_at(const ExternalKeys& keys);
  /// The real path of a location; empty if there is no such file.
  [[nodiscard]] std::filesystem::path resolve(std::string_view location) const;

  std::filesystem::path folder_;
  std::filesystem::path model_;
  std::shared_ptr<detail::Storage> own_;
  std::map<std::string, File, std::less<>> files_;
};

}  // namespace strata::proto
