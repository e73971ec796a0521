#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "strata/graph/file_error.hpp"
#include "strata/os/files.hpp"

namespace strata::proto {

class Draft;

/// The folder that a path names its file in.
[[nodiscard]] std::filesystem::path folder_of(const std::filesystem::path& path);
/// Whether both are one name in one folder, even if no file has it.
[[nodiscard]] bool is_same_entry(const std::filesystem::path& a, const std::filesystem::path& b);
/// The same, or whether both lead to one file.
[[nodiscard]] bool is_same_place(const std::filesystem::path& a, const std::filesystem::path& b);

/// The one way in which Strata writes a file. Until `commit`, the target stays as it was, and nothing else
/// is left behind, whether an error or a signal ends the work. Every failure is a `FileError`.
///
/// A file that is replaced passes on its owner and mode. A link is replaced, and not followed, since others
/// may share what it leads to. A device, a pipe or an open descriptor such as /dev/stdout is written in
/// place.
class OutputFile {
 public:
  /// Refuses a target that is read-only, or that is one of `keep`, even if that does not exist.
  /// A new file gets the owner and mode of `like`, if that exists.
  explicit OutputFile(std::filesystem::path target, std::span<const std::filesystem::path> keep = {},
                      const std::filesystem::path& like = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Small pieces are gathered; large ones go straight to the file.
  void write(std::string_view bytes);
  void write(std::span<const std::byte> bytes) {
    write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  /// The bytes written so far.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Whether the target is written in place, and so has no folder in which other files could lie.
  [[nodiscard]] bool is_stream() const { return stream_.has_value(); }

  /// Puts all that was written on the disk.
  void finish();
  /// Finishes, and takes the target's place.
  void commit();
  /// The files take their places one after the other. If the second cannot, a first that is new is removed.
  /// `then` runs once all have, and before a signal can end the process.
  static void commit_in_order(std::span<OutputFile* const> files, const std::function<void()>& then = {});

 private:
  void open(const std::filesystem::path& like);
  void flush();
  void put(std::string_view bytes);
  /// Runs `step`, and names the target in its error.
  void attempt(const auto& step) const;

  std::filesystem::path target_;
  /// What is written: a draft, a stream, or a draft that is later copied to a stream.
  std::unique_ptr<Draft> draft_;
  std::optional<os::File> stream_;
  std::string gathered_;
  std::uint64_t size_ = 0;
  bool is_finished_ = false;
};

}  // namespace strata::proto
