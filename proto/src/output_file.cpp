#include "strata/proto/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <charconv>

#include "draft.hpp"
#include "strata/graph/text.hpp"
#include "strata/proto/write_watcher.hpp"

namespace strata::proto {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_gathered = std::size_t{1} << 16U;
/// Signals are heeded between pieces of this size.
constexpr std::size_t largest_piece = std::size_t{1} << 24U;
constexpr mode_t anyone_writes = S_IWUSR | S_IWGRP | S_IWOTH;

/// The descriptor of this process that a path such as /dev/stdout leads to. Opening the path anew would
/// start at the front of its file.
std::optional<int> descriptor_behind(fs::path path) {
  constexpr int most_links = 40;
  std::error_code absent;
  for (int links = 0; links < most_links; ++links) {
    if (fs::equivalent(folder_of(path), "/dev/fd", absent)) {
      const std::string name = path.filename();
      int descriptor = -1;
      std::from_chars(name.data(), name.data() + name.size(), descriptor);
      return descriptor;
    }
    if (!fs::is_symlink(path, absent)) break;
    path = folder_of(path) / fs::read_symlink(path);
  }
  return std::nullopt;
}

/// Whether writing would go over what a file holds, which may be the very model that is being read.
bool would_overwrite(int descriptor) {
  struct stat status{};
  checked_call(fstat(descriptor, &status));
  return S_ISREG(status.st_mode) && (checked_call(fcntl(descriptor, F_GETFL)) & O_APPEND) == 0 &&
         checked_call(lseek(descriptor, 0, SEEK_CUR)) < status.st_size;
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0 || errno != EINTR) bytes.remove_prefix(static_cast<std::size_t>(checked_call(count)));
  }
}

/// Replaces the rest of the file that `to` is open on.
void copy_over(int from, int to) {
  std::string block(most_gathered, '\0');
  checked_call(lseek(from, 0, SEEK_SET));
  while (const ssize_t count = checked_call(read(from, block.data(), block.size())))
    write_all(to, {block.data(), static_cast<std::size_t>(count)});
  checked_call(ftruncate(to, checked_call(lseek(to, 0, SEEK_CUR))));
  checked_call(fsync(to));
}

void pass_on_owner_and_mode(const struct stat& old, int descriptor) {
  // Only root can give a file away. Others keep the group if they are in it, and else must not open the
  // file to their own.
  const bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  const mode_t group = keeps_group ? S_IRWXG : (old.st_mode & S_IRWXO) << 3U;
  // Some file systems have no modes, and then there is none to lose.
  if (fchmod(descriptor, old.st_mode & (S_IRWXU | group | S_IRWXO)) != 0 && errno != EPERM &&
      errno != ENOTSUP)
    checked_call(-1);
}

/// Makes a rename last. The file is in place by now, so a folder that cannot be synced is no failure.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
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

bool is_read_only(const fs::path& path) {
  struct stat status{};
  // Root may write anything, so the mode has to be asked as well.
  return lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         ((status.st_mode & anyone_writes) == 0 || access(path.c_str(), W_OK) != 0);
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
  if (is_stream()) close(stream_);
  if (WriteWatcher* watcher = WriteWatcher::current()) watcher->stopped();
}

void OutputFile::open(const fs::path& like) {
  struct stat old{};
  if (const auto descriptor = descriptor_behind(target_)) {
    if (would_overwrite(*descriptor))
      draft_ = std::make_unique<Draft>(fs::temp_directory_path(), S_IRUSR | S_IWUSR);
    stream_ = checked_call(fcntl(*descriptor, F_DUPFD_CLOEXEC, 0));
  } else if (stat(target_.c_str(), &old) != 0) {
    if (errno != ENOENT || !target_.has_filename()) checked_call(-1);
    const bool is_like_one = stat(like.c_str(), &old) == 0;
    draft_ = std::make_unique<Draft>(
        folder_of(target_), is_like_one ? S_IRUSR | S_IWUSR : S_IRUSR | S_IRGRP | S_IROTH | anyone_writes);
    if (is_like_one) pass_on_owner_and_mode(old, draft_->descriptor());
  } else if (!S_ISREG(old.st_mode)) {
    stream_ = checked_call(::open(target_.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    if (is_read_only(target_)) throw FileError(text("cannot write {}: it is read-only", target_.string()));
    draft_ = std::make_unique<Draft>(folder_of(target_), S_IRUSR | S_IWUSR);
    pass_on_owner_and_mode(old, draft_->descriptor());
  }
}

void OutputFile::put(std::string_view bytes) {
  attempt([&] {
    for (std::size_t start = 0; start < bytes.size(); start += largest_piece) {
      if (draft_) draft_->heed_signals();
      write_all(draft_ ? draft_->descriptor() : stream_, bytes.substr(start, largest_piece));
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
  if (!is_stream()) attempt([&] { checked_call(fsync(draft_->descriptor())); });
  is_finished_ = true;
}

void OutputFile::commit() { commit_in_order(std::array{this}); }

void OutputFile::commit_in_order(std::span<OutputFile* const> files, const std::function<void()>& then) {
  for (OutputFile* file : files) file->finish();
  const SignalHold hold;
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
        file.is_stream() ? copy_over(file.draft_->descriptor(), file.stream_)
                         : file.draft_->replace(file.target_);
      });
    } catch (const FileError&) {
      if (index == 1 && is_first_new) fs::remove(first, ignored);
      throw;
    }
    file.draft_.reset();
    // Also keeps the order if the power fails.
    if (!file.is_stream()) sync_folder(folder_of(file.target_));
  }
  if (then) then();
}

}  // namespace strata::proto
