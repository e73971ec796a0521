#pragma once

#include <filesystem>

#include "strata/graph/storage.hpp"
#include "strata/os/files.hpp"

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
  /// For a file that is read later, so that any write from now on shows.
  void outwait_last_write() const { os::outwait_last_write(state_); }
  /// Also of a pipe. Throws as `read` does.
  [[nodiscard]] Bytes read_all() const;

  /// Files that have been read from are kept open, and so stay readable if their name is given to another.
  /// This gives that up.
  static void close_all();

 private:
  [[nodiscard]] bool is_unchanged(const os::FileStatus& now) const;
  [[nodiscard]] std::optional<os::FileStatus> status_at_path() const;
  [[nodiscard]] std::shared_ptr<const os::File> open() const;
  [[noreturn]] void fail_as_changed() const;

  os::FileStatus state_;
  std::filesystem::path path_;
};

}  // namespace strata::proto
