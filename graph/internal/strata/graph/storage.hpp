#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>

#include "strata/graph/streaming.hpp"

namespace strata::detail {

/// A file as it was when its model was parsed. Each function throws a `FileError` if it has changed since.
class FileSnapshot {
 public:
  virtual ~FileSnapshot() = default;

  /// Fills `bytes`. Throws `std::system_error` if the system cannot read them.
  virtual void read(std::uint64_t offset, std::span<std::byte> bytes) const = 0;
  /// Also throws if its path no longer leads to it.
  virtual void check_in_place() const = 0;
};

/// Aligned for any element.
[[nodiscard]] Bytes read_bytes(const FileSnapshot& file, std::uint64_t offset, std::size_t length);

/// A file of weights, or a model that has them inside.
struct WeightsFile {
  /// As the model names it; empty for the model's own file.
  std::string location;
  /// Its real path; empty if it is absent.
  std::filesystem::path path;
  /// As the model states it, if it does.
  std::string checksum;
  /// Null if it is absent.
  std::shared_ptr<const FileSnapshot> contents;
};

/// Bytes that cost something to get: those of a file, or the result of a computation.
/// Reading throws a `Fault` if they cannot be had, and a `FileError` if their file has changed.
class Storage {
 public:
  Storage(WeightsFile file, std::uint64_t size) : file_(std::move(file)), size_(size) {}
  Storage(std::uint64_t size, Producer produce) : size_(size), produce_(std::move(produce)) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Null for a computation.
  [[nodiscard]] const WeightsFile* file() const { return file_ ? &*file_ : nullptr; }
  /// Empty for a file.
  [[nodiscard]] const Producer& producer() const { return produce_; }
  /// Keeps all that it gets. A computation can only be read whole.
  Bytes read(std::uint64_t offset, std::uint64_t length);
  /// Of a file. It keeps nothing.
  void read_into(std::uint64_t offset, std::span<std::byte> bytes) const;

 private:
  std::optional<WeightsFile> file_;
  std::uint64_t size_;
  Producer produce_;
  std::mutex loading_;
  /// By offset and length.
  std::map<std::pair<std::uint64_t, std::uint64_t>, Bytes> kept_;
};

/// Where a tensor's bytes start.
struct StoredBytes {
  std::shared_ptr<Storage> storage;
  std::uint64_t offset = 0;
};

/// All `size` bytes that `produce` gives, aligned for any element.
[[nodiscard]] Bytes collect(const Producer& produce, std::uint64_t size);

}  // namespace strata::detail
