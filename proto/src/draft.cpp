#include "draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <random>

#include "strata/graph/text.hpp"

namespace strata::proto {
namespace {

constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

struct HeldSignals {
  int holds = 0;
  sigset_t signals{};
};

thread_local HeldSignals held_signals;

constexpr std::string_view hidden_start = ".strata-";
constexpr std::string_view draft_ending = ".partial";

std::string descriptor_path(int descriptor) { return text("/proc/self/fd/{}", descriptor); }

/// -1 where the system or the file system has no such files, or could not name them later.
int open_nameless([[maybe_unused]] const std::filesystem::path& folder, [[maybe_unused]] mode_t mode) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
#endif
  return -1;
}

}  // namespace

std::filesystem::path hidden_name_in(const std::filesystem::path& folder, std::string_view ending) {
  std::random_device random;
  return folder / text("{}{}{}{}", hidden_start, random(), random(), ending);
}

bool is_hidden_name(const std::filesystem::path& path, std::string_view ending) {
  const std::string name = path.filename().string();
  return name.starts_with(hidden_start) &&
         std::string_view{name}.substr(
             std::min(name.size(), name.find_first_not_of("0123456789", hidden_start.size()))) == ending;
}

bool is_draft_name(const std::filesystem::path& path) { return is_hidden_name(path, draft_ending); }

bool is_stranded_draft(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return false;
  const bool is_free = flock(descriptor, LOCK_SH | LOCK_NB) == 0;
  close(descriptor);
  return is_free;
}

SignalHold::SignalHold() {
  if (held_signals.holds++ > 0) return;
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  sigemptyset(&held_signals.signals);
  for (const int number : ending_signals) {
    // A signal that the program handles, ignores or blocks does not end it here.
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_DFL && sigismember(&blocked, number) == 0)
      sigaddset(&held_signals.signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &held_signals.signals, nullptr);
}

SignalHold::~SignalHold() {
  if (--held_signals.holds == 0) pthread_sigmask(SIG_UNBLOCK, &held_signals.signals, nullptr);
}

bool SignalHold::is_waiting() {
  sigset_t waiting;
  sigpending(&waiting);
  return std::ranges::any_of(ending_signals, [&](int number) {
    return sigismember(&waiting, number) == 1 && sigismember(&held_signals.signals, number) == 1;
  });
}

Draft::Draft(std::filesystem::path folder, mode_t mode)
    : folder_(std::move(folder)), descriptor_(open_nameless(folder_, mode)) {
  if (descriptor_ < 0) {
    hold_.emplace();
    name_ = hidden_name_in(folder_, draft_ending);
    descriptor_ = checked_call(open(name_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
  }
  flock(descriptor_, LOCK_EX);
}

Draft::~Draft() {
  if (!name_.empty()) unlink(name_.c_str());
  close(descriptor_);
}

void Draft::heed_signals() const {
  if (hold_ && SignalHold::is_waiting()) throw std::system_error(EINTR, std::generic_category());
}

void Draft::name() {
  heed_signals();
  if (!name_.empty()) return;
  hold_.emplace();
  std::filesystem::path name = hidden_name_in(folder_, draft_ending);
  checked_call(
      linkat(AT_FDCWD, descriptor_path(descriptor_).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW));
  name_ = std::move(name);
}

void Draft::replace(const std::filesystem::path& target) {
  std::filesystem::rename(name_, target);
  name_.clear();
}

}  // namespace strata::proto
