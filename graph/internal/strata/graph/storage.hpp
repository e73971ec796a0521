#pragma once

#include <functional>
#include <mutex>

#include "strata/graph/tensor.hpp"

namespace strata::detail {

/// Bytes that cost something to get, such as a file of weights. They are loaded on first use.
class Storage {
 public:
  /// `load` is expected to give `size` bytes, and may throw a `Fault`. `name` is for messages.
  Storage(std::string name, std::uint64_t size, std::function<Bytes()> load)
      : name_(std::move(name)), size_(size), load_(std::move(load)) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Throws a `Fault` if these bytes cannot be had.
  std::span<const std::byte> read(std::uint64_t offset, std::uint64_t length);

 private:
  std::string name_;
  std::uint64_t size_;
  std::function<Bytes()> load_;
  std::mutex loading_;
  Bytes bytes_;
};

/// Where a tensor's bytes start.
struct StoredBytes {
  std::shared_ptr<Storage> storage;
  std::uint64_t offset = 0;
};

}  // namespace strata::detail
