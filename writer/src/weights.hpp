#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "strata/graph/storage.hpp"
#include "strata/proto/encoding.hpp"

namespace strata::writer {

/// Where the data of a model's tensors goes. Data that is absent always stays a reference.
struct Placement {
  enum class Rule : std::uint8_t {
    inside,
    /// What lies in a file of weights stays there if the model can reach it, and else goes to `file`.
    as_before,
    /// The same, and what is computed goes to `file` too.
    as_before_with_computed,
    outside,
  };

  Rule rule = Rule::inside;
  /// The real path of the model's folder.
  std::filesystem::path folder{};
  /// Relative to the folder.
  std::filesystem::path file{};
};

/// Encodes tensors, and plans the file of weights.
class Weights {
 public:
  explicit Weights(Placement placement = {}) : placement_(std::move(placement)) {}

  /// The fields of a `TensorProto` or, for a sparse tensor, of a `SparseTensorProto`.
  void encode(const Tensor& tensor, std::string_view name, proto::Encoding& message);
  /// An `AttributeProto`.
  [[nodiscard]] proto::Encoding attribute(std::string_view name, const Tensor& tensor);

  [[nodiscard]] bool needs_file() const { return !outside_.empty(); }
  /// The files that tensors stay in, relative to the model's folder.
  [[nodiscard]] const std::set<std::filesystem::path>& shared_files() const { return shared_; }
  void write_file(const detail::Sink& sink) const;

 private:
  struct Reference {
    std::string location;
    std::uint64_t offset;
    std::string_view checksum{};
  };

  /// Nothing for data that goes inside.
  std::optional<Reference> place(const Tensor& tensor, std::uint64_t size);
  Reference put_outside(const Tensor& tensor, std::uint64_t size);

  Placement placement_;
  std::vector<std::pair<std::uint64_t, Tensor>> outside_;
  std::set<std::filesystem::path> shared_;
  std::uint64_t file_size_ = 0;
  /// By storage, offset and size, so that tied weights stay tied.
  std::map<std::tuple<const void*, std::uint64_t, std::uint64_t>, std::uint64_t> offsets_;
};

/// Empty unless `path` lies in `folder`. Both are real paths.
[[nodiscard]] std::filesystem::path path_within(const std::filesystem::path& path,
                                                const std::filesystem::path& folder);

}  // namespace strata::writer
