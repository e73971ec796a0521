#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "strata/graph/graph.hpp"
#include "strata/proto/external_data.hpp"
#include "strata/proto/tensor_walk.hpp"

namespace strata::writer {

/// Where the data of a model's tensors goes. Data that is absent always stays a reference.
struct Placement {
  enum class Rule : std::uint8_t {
    inside,
    /// What lay in a file of weights goes to `file`.
    as_before,
    /// The same, and what is computed goes to `file` too.
    as_before_with_computed,
    /// All but what is read when the model is loaded.
    outside,
    /// For a model that is too large even so.
    lists_outside_too,
  };

  /// All inside.
  [[nodiscard]] static Placement of(const Graph& graph);

  Rule rule = Rule::inside;
  /// The real path of the model's folder.
  std::filesystem::path folder{};
  /// Relative to the folder.
  std::filesystem::path file{};
  /// Whether weights stay in the source's files, where the model can reach them.
  bool shares = false;
  std::shared_ptr<const detail::Source> source{};
  /// By identity, the tensors that shape inference reads although they are no lists of integers.
  std::map<const void*, Tensor> read_by_inference{};
};

/// Encodes tensors, and plans the file of weights.
class Weights {
 public:
  explicit Weights(Placement placement = {}) : placement_(std::move(placement)) {}

  /// The fields of a `TensorProto` or, for a sparse tensor, of a `SparseTensorProto`.
  void encode(const Tensor& tensor, std::string_view name, proto::Encoding& message);
  /// An `AttributeProto`.
  [[nodiscard]] proto::Encoding attribute(std::string_view name, const Tensor& tensor);

  /// Bytes of the source's model, but with their tensors' data where it now goes.
  [[nodiscard]] proto::Encoding copy(proto::ByteSpan message, proto::Part part);

  [[nodiscard]] bool needs_file() const { return !outside_.empty(); }
  /// The source's files that tensors stay in, by their location.
  [[nodiscard]] const auto& shared_files() const { return shared_; }
  /// The locations of the data that is absent.
  [[nodiscard]] const std::set<std::string>& absent_files() const { return absent_; }
  void write_file(const detail::Sink& sink) const;

 private:
  struct Reference {
    std::string location;
    std::uint64_t offset;
    std::string_view checksum{};
  };

  /// Runtimes read external data only for an initializer or a `Constant` that is dense.
  enum class Allowed : std::uint8_t { anywhere, inside };

  void encode(const Tensor& tensor, std::string_view name, Allowed allowed, proto::Encoding& message);
  void add_data(const Tensor& tensor, Allowed allowed, proto::Encoding& message);
  std::optional<proto::Encoding> copy_tensor(proto::ByteSpan tensor);
  [[nodiscard]] bool is_read_on_loading(const Tensor& tensor) const;
  /// Nothing for data that goes inside.
  std::optional<Reference> place(const Tensor& tensor, std::uint64_t size, Allowed allowed);
  Reference put_outside(const Tensor& tensor, std::uint64_t size);

  Placement placement_;
  std::vector<std::pair<std::uint64_t, Tensor>> outside_;
  std::map<std::string, std::shared_ptr<const detail::FileSnapshot>> shared_;
  std::set<std::string> absent_;
  /// For `copy`.
  std::optional<proto::ExternalData> source_data_;
  std::uint64_t file_size_ = 0;
  /// By storage, offset and size, so that tied weights stay tied.
  std::map<std::tuple<const void*, std::uint64_t, std::uint64_t>, std::uint64_t> offsets_;
};

/// Empty unless `path` lies in `folder`. Both are real paths.
[[nodiscard]] std::filesystem::path path_within(const std::filesystem::path& path,
                                                const std::filesystem::path& folder);

}  // namespace strata::writer
