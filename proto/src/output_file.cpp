#include "strata/proto/output_file.hpp"

#include <array>

#include "draft.hpp"
#include "strata/graph/text.hpp"
#include "strata/proto/write_watcher.hpp"

namespace strata::proto {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_gathered = std::size_t{1} << 16U;
/// Signals are heeded between pieces of this size.
constexpr std::size_t largest_piece = std::size_t{1} << 24U;

/// Replaces the rest of the file that `to` is open on.
void copy_over(const os::File& from, const os::File& to) {
  std::string block(most_gathered, '\0');
  std::uint64_t offset = 0;
  while (const std::size_t count = from.read_at(offset, std::as_writable_bytes(std::span{block}))) {
    to.write({block.data(), count});
    offset += count;
  }
  to.truncate();
  to.sync();
}

/// Nothing if there is no such file, but could be.
std::optional<os::FileStatus> status_if_there(const fs::path& path) {
  try {
    return os::status_of(path);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory || !path.has_filename()) throw;
    return std::nullopt;
  }
}

}  // namespace

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

bool is_same_entry(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return a.filename() == b.filename() && fs::equivalent(folder_of(a), folder_of(b), absent);
}

bool is_same_place(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent) || is_same_entry(a, b);
}

void OutputFile::attempt(const auto& step) const {
  try {
    step();
  } catch (const std::system_error& error) {
    throw FileError(text("cannot write {}: {}", target_.string(), error.code().message()));
  }
}

OutputFile::OutputFile(fs::path target, std::span<const fs::path> keep, const fs::path& like)
    : target_(std::move(target)) {
  std::error_code absent;
  for (const fs::path& kept : keep) {
    if (!fs::is_other(kept, absent) && is_same_place(target_, kept))
      throw FileError(
          text("cannot write {}: that would replace the input {}", target_.string(), kept.string()));
  }
  attempt([&] { open(like); });
}

OutputFile::~OutputFile() {
  if (WriteWatcher* watcher = WriteWatcher::current()) watcher->stopped();
}

void OutputFile::open(const fs::path& like) {
  using enum os::File::Readers;
  stream_ = os::File::inherited(target_);
  if (stream_) {
    // What would be overwritten may be the very model that is being read.
    if (stream_->would_overwrite()) draft_ = std::make_unique<Draft>(fs::temp_directory_path(), owner);
    return;
  }
  const auto old = status_if_there(target_);
  if (old && !old->is_regular) {
    stream_ = os::File::open_to_write(target_);
    return;
  }
  if (os::is_read_only(target_)) throw FileError(text("cannot write {}: it is read-only", target_.string()));
  std::error_code absent;
  const bool inherits = old || fs::exists(like, absent);
  draft_ = std::make_unique<Draft>(folder_of(target_), inherits ? owner : anyone);
  if (inherits) draft_->file().take_permissions_of(old ? target_ : like);
}

void OutputFile::put(std::string_view bytes) {
  attempt([&] {
    for (std::size_t start = 0; start < bytes.size(); start += largest_piece) {
      if (draft_) draft_->heed_signals();
      (draft_ ? draft_->file() : *stream_).write(bytes.substr(start, largest_piece));
      const std::size_t left = bytes.size() - std::min(bytes.size(), start + largest_piece);
      if (WriteWatcher* watcher = WriteWatcher::current()) watcher->wrote(target_, size_ - left);
    }
  });
}

void OutputFile::flush() {
  put(gathered_);
  gathered_.clear();
}

void OutputFile::write(std::string_view bytes) {
  size_ += bytes.size();
  is_finished_ = false;
  if (gathered_.size() + bytes.size() > most_gathered) flush();
  if (bytes.size() >= most_gathered) return put(bytes);
  gathered_ += bytes;
}

void OutputFile::finish() {
  if (is_finished_) return;
  flush();
  if (!is_stream()) attempt([&] { draft_->file().sync(); });
  is_finished_ = true;
}

void OutputFile::commit() { commit_in_order(std::array{this}); }

void OutputFile::commit_in_order(std::span<OutputFile* const> files, const std::function<void()>& then) {
  for (OutputFile* file : files) file->finish();
  const os::SignalHold hold;
  for (OutputFile* file : files) {
    if (!file->is_stream()) file->attempt([&] { file->draft_->name(); });
  }
  std::error_code ignored;
  const fs::path& first = files.front()->target_;
  const bool is_first_new = !fs::exists(fs::symlink_status(first, ignored));
  for (std::size_t index = 0; index < files.size(); ++index) {
    OutputFile& file = *files[index];
    if (!file.draft_) continue;
    try {
      file.attempt([&] {
        file.is_stream() ? copy_over(file.draft_->file(), *file.stream_) : file.draft_->replace(file.target_);
      });
    } catch (const FileError&) {
      if (index == 1 && is_first_new) fs::remove(first, ignored);
      throw;
    }
    file.draft_.reset();
    // Also keeps the order if the power fails.
    if (!file.is_stream()) os::sync_folder(folder_of(file.target_));
  }
  if (then) then();
}

}  // namespace strata::proto
