#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>

namespace strata::proto {

/// While it lives, it is told how far each `OutputFile` of its thread has got.
class WriteWatcher {
 public:
  WriteWatcher() : outer_(std::exchange(current_, this)) {}
  WriteWatcher(const WriteWatcher&) = delete;
  WriteWatcher& operator=(const WriteWatcher&) = delete;
  virtual ~WriteWatcher() { current_ = outer_; }

  /// Null if there is none.
  [[nodiscard]] static WriteWatcher* current() { return current_; }

  virtual void wrote(const std::filesystem::path& target, std::uint64_t bytes) = 0;
  /// The file is complete, or has been given up.
  virtual void stopped() = 0;

 private:
  static inline thread_local WriteWatcher* current_ = nullptr;
  WriteWatcher* outer_;
};

}  // namespace strata::proto
