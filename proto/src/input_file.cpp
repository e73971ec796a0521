#include "strata/proto/input_file.hpp"

#include <map>
#include <mutex>

#include "strata/graph/file_error.hpp"
#include "strata/graph/text.hpp"
#include "strata/proto/encoding.hpp"

namespace strata::proto {
namespace {

/// A model may have a file for each tensor, and a process few descriptors. Further files are opened for each
/// read.
constexpr std::size_t most_kept_open = 64;

struct KeptFiles {
  std::mutex mutex;
  std::map<const InputFile*, std::shared_ptr<const os::File>> open;
};

/// It is never destroyed, since a graph may outlive any static.
KeptFiles& kept_files() {
  static KeptFiles& files = *new KeptFiles;
  return files;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : state_(os::status_of(path)), path_(std::filesystem::absolute(path)) {}

InputFile::~InputFile() {
  const std::scoped_lock lock{kept_files().mutex};
  kept_files().open.erase(this);
}

void InputFile::close_all() {
  const std::scoped_lock lock{kept_files().mutex};
  kept_files().open.clear();
}

std::optional<os::FileStatus> InputFile::status_at_path() const {
  try {
    return os::status_of(path_);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

bool InputFile::is_unchanged(const os::FileStatus& now) const {
  const auto essence = [](const os::FileStatus& each) {
    return std::tie(each.device, each.number, each.size, each.written);
  };
  if (essence(now) != essence(state_)) return false;
  if (now.touched == state_.touched || now.links != state_.links || now.mode != state_.mode) return true;
  // Either it was moved, or it was written and then given its old time.
  const auto at_path = status_at_path();
  return !at_path || at_path->number != state_.number;
}

void InputFile::fail_as_changed() const {
  throw FileError(printable(text("{} has changed or gone since the model was parsed", path_.string())));
}

void InputFile::check_in_place() const {
  if (const auto now = status_at_path(); !now || !is_unchanged(*now)) fail_as_changed();
}

std::shared_ptr<const os::File> InputFile::open() const try {
  // A pipe is read once, and may be long in coming.
  if (!is_regular()) return std::make_shared<const os::File>(os::File::open_to_read(path_, true));
  auto& [mutex, kept] = kept_files();
  const std::scoped_lock lock{mutex};
  if (const auto found = kept.find(this); found != kept.end()) return found->second;
  auto opened = std::make_shared<const os::File>(os::File::open_to_read(path_, false));
  if (kept.size() < most_kept_open) kept.emplace(this, opened);
  return opened;
} catch (const std::system_error& error) {
  if (error.code() == std::errc::no_such_file_or_directory) fail_as_changed();
  throw;
}

void InputFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  const std::shared_ptr file = open();
  while (!bytes.empty()) {
    const std::size_t count = file->read_at(offset, bytes);
    if (count == 0) fail_as_changed();
    offset += count;
    bytes = bytes.subspan(count);
  }
  // Only afterwards, so that a change during the read shows too.
  if (!is_unchanged(file->status())) fail_as_changed();
}

Bytes InputFile::read_all() const {
  if (is_regular()) return detail::read_bytes(*this, 0, size());
  const std::shared_ptr pipe = open();
  std::string all;
  std::string block(std::size_t{1} << 16U, '\0');
  while (const std::size_t count = pipe->read(std::as_writable_bytes(std::span{block}))) {
    all.append(block, 0, count);
    if (all.size() > largest_message)
      throw std::system_error(std::make_error_code(std::errc::file_too_large));
  }
  return Bytes::owning(std::move(all));
}

}  // namespace strata::proto
