#pragma once

#include <filesystem>
#include <mutex>

#include "strata/graph/storage.hpp"

namespace strata::proto {

/// A regular file as it was at one moment. A read gives the bytes of that moment or throws, whatever others
/// have done to the file since. A mapping could promise neither.
class InputFile final : public detail::FileSnapshot {
 public:
  /// Notes the file's state, and does not open it yet. Throws `std::system_error`.
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() override;

  [[nodiscard]] bool is_regular() const { return state_.is_regular; }
  [[nodiscard]] std::uint64_t size() const { return state_.size; }

  void read(std::uint64_t offset, std::span<std::byte> bytes) const override;
  void check_in_place() const override;
  /// For a file that is read later. Where file times are coarse, a write in the same tick as the last one
  /// would not show, so this waits for the next tick: a few milliseconds, and only if the file is that new.
  void outwait_last_write() const;
  /// Also of a pipe. Throws as `read` does.
  [[nodiscard]] Bytes read_all() const;

 private:
  struct State {
    bool is_regular;
    std::uint64_t device;
    std::uint64_t inode;
    std::uint64_t size;
    std::uint64_t links;
    std::uint64_t mode;
    std::int64_t written;
    /// When its data or its status last changed. Unlike `written`, no program can set this back.
    std::int64_t touched;
  };
  class Descriptor;

  [[nodiscard]] static State state_of(const auto& status);
  [[nodiscard]] bool is_unchanged(const State& now) const;
  [[nodiscard]] std::shared_ptr<const Descriptor> open() const;
  [[noreturn]] void fail_as_changed() const;

  std::filesystem::path path_;
  State state_;
  mutable std::mutex opening_;
  /// Keeps a file that has been read from readable, even if its name is then given to another.
  mutable std::shared_ptr<const Descriptor> kept_;
};

}  // namespace strata::proto
