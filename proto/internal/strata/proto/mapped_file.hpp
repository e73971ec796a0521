#pragma once

#include <filesystem>

#include "strata/graph/tensor.hpp"

namespace strata::proto {

/// A file's bytes, read from disk only as they are touched. A pipe or a small file is read whole.
/// Throws `std::system_error`.
Bytes map_file(const std::filesystem::path& path);

/// Keeps a walk that skips over weights from holding them in memory all the same: for each byte of a mapped
/// file that is touched, the kernel may map the 2 MiB around it. For other bytes it does nothing.
class PageSweeper {
 public:
  explicit PageSweeper(Bytes file) : file_(std::move(file)) {}

  /// Notes a step of the walk. Now and then it drops all pages, which come back when they are touched.
  void passed(std::size_t bytes) {
    if (bytes <= least_counted) return;
    unswept_ += bytes;
    if (unswept_ > most_unswept) sweep();
  }

 private:
  /// Smaller steps are over what is read anyway.
  static constexpr std::size_t least_counted = 4096;
  static constexpr std::size_t most_unswept = std::size_t{1} << 24U;

  void sweep();

  Bytes file_;
  std::size_t unswept_ = 0;
};

}  // namespace strata::proto
