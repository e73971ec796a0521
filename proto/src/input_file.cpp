#include "strata/proto/input_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <thread>
#include <utility>

#include "draft.hpp"
#include "strata/graph/file_error.hpp"
#include "strata/graph/text.hpp"
#include "strata/proto/encoding.hpp"

namespace strata::proto {

namespace fs = std::filesystem;

namespace {

/// A model may have a file for each tensor, and a process few descriptors. Further files are opened for each
/// read.
constexpr int most_kept_open = 64;
std::atomic<int> kept_open{0};

std::int64_t nanoseconds(const timespec& time) {
  constexpr std::uint64_t per_second = 1'000'000'000;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * per_second +
                                   static_cast<std::uint64_t>(time.tv_nsec));
}

}  // namespace

class InputFile::Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

InputFile::State InputFile::state_of(const auto& status) {
#ifdef __APPLE__
  const auto [written, touched] = std::pair{status.st_mtimespec, status.st_ctimespec};
#else
  const auto [written, touched] = std::pair{status.st_mtim, status.st_ctim};
#endif
  return {S_ISREG(status.st_mode), static_cast<std::uint64_t>(status.st_dev),
          status.st_ino,           static_cast<std::uint64_t>(status.st_size),
          status.st_nlink,         status.st_mode,
          nanoseconds(written),    nanoseconds(touched)};
}

InputFile::InputFile(const fs::path& path) : state_{} {
  struct stat status{};
  checked_call(stat(path.c_str(), &status));
  path_ = fs::absolute(path);
  state_ = state_of(status);
}

InputFile::~InputFile() {
  if (kept_) --kept_open;
}

bool InputFile::is_unchanged(const State& now) const {
  const auto essence = [](const State& each) {
    return std::tie(each.device, each.inode, each.size, each.written);
  };
  if (essence(now) != essence(state_)) return false;
  if (now.touched == state_.touched || now.links != state_.links || now.mode != state_.mode) return true;
  // Either it was moved, or it was written and then given its old time.
  struct stat at_path{};
  return stat(path_.c_str(), &at_path) != 0 || at_path.st_ino != state_.inode;
}

void InputFile::fail_as_changed() const {
  throw FileError(printable(text("{} has changed or gone since the model was parsed", path_.string())));
}

void InputFile::check_in_place() const {
  struct stat status{};
  if (stat(path_.c_str(), &status) != 0 || !is_unchanged(state_of(status))) fail_as_changed();
}

void InputFile::outwait_last_write() const {
#ifdef CLOCK_REALTIME_COARSE
  timespec now{};
  timespec tick{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  clock_getres(CLOCK_REALTIME_COARSE, &tick);
  if (state_.touched == nanoseconds(now))
    std::this_thread::sleep_for(std::chrono::nanoseconds{2 * nanoseconds(tick)});
#endif
}

std::shared_ptr<const InputFile::Descriptor> InputFile::open() const {
  const std::scoped_lock lock(opening_);
  if (kept_) return kept_;
  // A pipe that has taken a file's place must not be waited for.
  const int number = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC | (is_regular() ? O_NONBLOCK : 0));
  if (number < 0 && errno == ENOENT) fail_as_changed();
  auto opened = std::make_shared<const Descriptor>(checked_call(number));
  if (kept_open++ < most_kept_open) {
    kept_ = opened;
  } else {
    --kept_open;
  }
  return opened;
}

void InputFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  const std::shared_ptr file = open();
  while (!bytes.empty()) {
    const ssize_t count = pread(file->number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count == 0) fail_as_changed();
    if (count < 0 && errno == EINTR) continue;
    offset += static_cast<std::size_t>(checked_call(count));
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  // Only afterwards, so that a change during the read shows too.
  struct stat status{};
  checked_call(fstat(file->number(), &status));
  if (!is_unchanged(state_of(status))) fail_as_changed();
}

Bytes InputFile::read_all() const {
  if (is_regular()) return detail::read_bytes(*this, 0, size());
  const std::shared_ptr pipe = open();
  std::string all;
  std::string block(std::size_t{1} << 16U, '\0');
  while (const ssize_t count = ::read(pipe->number(), block.data(), block.size())) {
    if (count >= 0 || errno != EINTR) all.append(block, 0, static_cast<std::size_t>(checked_call(count)));
    if (all.size() > largest_message) throw std::system_error(EFBIG, std::generic_category());
  }
  return Bytes::owning(std::move(all));
}

}  // namespace strata::proto
