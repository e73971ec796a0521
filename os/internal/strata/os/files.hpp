#pragma once

// What Strata needs of files beyond the standard library. Each failure is a `std::system_error`.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace strata::os {

using Path = std::filesystem::path;

struct FileStatus {
  bool is_regular = false;
  /// These two tell one file from another.
  std::uint64_t device = 0;
  std::uint64_t number = 0;
  std::uint64_t size = 0;
  std::uint64_t links = 0;
  std::uint64_t mode = 0;
  std::int64_t written = 0;
  /// When its data or its status last changed. Unlike `written`, programs do not set this back.
  std::int64_t touched = 0;
};

/// An open file, pipe or device. No child process inherits it.
class File {
 public:
  enum class Readers : std::uint8_t { anyone, owner };

  /// With `may_wait` off, it does not wait for the writer of a pipe.
  [[nodiscard]] static File open_to_read(const Path& path, bool may_wait);
  [[nodiscard]] static File open_to_write(const Path& device);
  /// The open stream of this process that a path such as /dev/stdout leads to. Opening that path anew would
  /// start at the front of its file.
  [[nodiscard]] static std::optional<File> inherited(const Path& path);
  /// A new file, to write and to read.
  [[nodiscard]] static File create(const Path& path, Readers readers);
  /// The same, but it vanishes once it is closed, however the process ends, unless `make_lasting` is called.
  /// Nothing if the file system has no such files.
  [[nodiscard]] static std::optional<File> create_fleeting(const Path& path, Readers readers);

  File(File&& other) noexcept : handle_(std::exchange(other.handle_, closed)) {}
  File& operator=(File other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~File();

  [[nodiscard]] FileStatus status() const;
  /// Each reads some bytes, and none only at the end. Many threads may call the first at once.
  [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  [[nodiscard]] std::size_t read(std::span<std::byte> bytes) const;
  void write(std::string_view bytes) const;
  /// Whether the next write would go over what the file holds.
  [[nodiscard]] bool would_overwrite() const;
  /// Drops what lies past the last write.
  void truncate() const;
  /// Puts all that was written on the disk.
  void sync() const;

  /// Takes the owner and the permissions of another file, as far as it may.
  void take_permissions_of(const Path& other) const;
  /// `path` is the one that it was created with.
  void make_lasting(const Path& path) const;
  /// Until it is closed, `is_abandoned` is false for it.
  void claim() const;

 private:
  friend bool is_abandoned(const Path& path);
  friend std::optional<std::string> output_of(std::string program, std::string option,
                                              std::string_view input);

  static constexpr std::intptr_t closed = -1;

  explicit File(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_;
};

/// While it lives, no other such lock on that folder does, in any process. It leaves no file, and ends with
/// its process. It does nothing for a folder that cannot be locked.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::intptr_t handle_;
};

/// Of what any links lead to.
[[nodiscard]] FileStatus status_of(const Path& path);
/// Where file times are coarse, a write in the same tick as the last one would not show. This waits for the
/// next tick: a few milliseconds, and only if the file is that new.
void outwait_last_write(const FileStatus& status);
/// Without any link. Empty if there is no such file.
[[nodiscard]] Path real_path(const Path& path);
/// Whether a part of a path means an entry of its folder, and not a drive, a stream or a device.
[[nodiscard]] bool is_plain_name(const Path& part);
/// Whether it is a regular file that is not to be written.
[[nodiscard]] bool is_read_only(const Path& path);
/// Whether it can be opened, and no process has a claim on it.
[[nodiscard]] bool is_abandoned(const Path& path);

/// Renames in one step. Some file systems on Windows refuse that while the target is open.
void replace(const Path& source, const Path& target);
/// Makes a rename last, where that is possible.
void sync_folder(const Path& folder);

}  // namespace strata::os
