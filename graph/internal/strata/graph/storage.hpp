#pragma once

#include <filesystem>
#include <functional>
#include <mutex>

#include "strata/graph/streaming.hpp"

namespace strata::detail {

/// A file of weights.
struct WeightsFile {
  /// As the model names it.
  std::string location;
  /// Its real path; empty if it is absent.
  std::filesystem::path path;
  /// As the model states it, if it does.
  std::string checksum;
};

/// Bytes that cost something to get: a file that is mapped on first use, or the result of a computation.
class Storage {
 public:
  /// `map` is expected to give `size` bytes, and may throw a `Fault`.
  Storage(WeightsFile file, std::uint64_t size, std::function<Bytes()> map)
      : file_(std::move(file)), size_(size), map_(std::move(map)) {}
  Storage(std::uint64_t size, Producer produce) : size_(size), produce_(std::move(produce)) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Null for a computation.
  [[nodiscard]] const WeightsFile* file() const { return file_ ? &*file_ : nullptr; }
  /// Empty for a file.
  [[nodiscard]] const Producer& producer() const { return produce_; }
  /// Keeps all that it gets. Throws a `Fault` if these bytes cannot be had.
  Bytes read(std::uint64_t offset, std::uint64_t length);

 private:
  std::optional<WeightsFile> file_;
  std::uint64_t size_;
  std::function<Bytes()> map_;
  Producer produce_;
  std::mutex loading_;
  Bytes bytes_;
};

/// Where a tensor's bytes start.
struct StoredBytes {
  std::shared_ptr<Storage> storage;
  std::uint64_t offset = 0;
};

/// All `size` bytes that `produce` gives, aligned for any element.
[[nodiscard]] Bytes collect(const Producer& produce, std::uint64_t size);

}  // namespace strata::detail
