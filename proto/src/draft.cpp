#include "draft.hpp"

#include <fcntl.h>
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

std::filesystem::path hidden_name_in(const std::filesystem::path& folder) {
  std::random_device random;
  return folder / text(".strata-{}{}.partial", random(), random());
}

std::string descriptor_path(int descriptor) { return text("/proc/self/fd/{}", descriptor); }

/// -1 where the system or the file system has no such files, or could not name them later.
int open_nameless([[maybe_unused]] const std::filesystem::path& folder, [[maybe_unused]] mode_t mode) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
#endif
  return -1;
}

}  // namespace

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
  if (descriptor_ >= 0) return;
  hold_.emplace();
  name_ = hidden_name_in(folder_);
  descriptor_ = checked_call(open(name_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
}

Draft::~Draft() {
  close(descriptor_);
  for (const std::filesystem::path& left_over : {name_, old_file_}) {
    if (!left_over.empty()) unlink(left_over.c_str());
  }
}

void Draft::heed_signals() const {
  if (hold_ && SignalHold::is_waiting()) throw std::system_error(EINTR, std::generic_category());
}

void Draft::name() {
  heed_signals();
  if (!name_.empty()) return;
  hold_.emplace();
  std::filesystem::path name = hidden_name_in(folder_);
  checked_call(
      linkat(AT_FDCWD, descriptor_path(descriptor_).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW));
  name_ = std::move(name);
}

void Draft::replace(const std::filesystem::path& target, bool can_undo) {
  if (can_undo && std::filesystem::exists(std::filesystem::symlink_status(target))) {
    std::filesystem::path aside = hidden_name_in(folder_);
    // A second link leaves no moment without the target, but not every file system has them.
    if (linkat(AT_FDCWD, target.c_str(), AT_FDCWD, aside.c_str(), 0) != 0)
      std::filesystem::rename(target, aside);
    old_file_ = std::move(aside);
  }
  std::filesystem::rename(name_, target);
  name_.clear();
}

void Draft::undo(const std::filesystem::path& target) {
  if (old_file_.empty()) {
    if (name_.empty()) unlink(target.c_str());
  } else if (rename(old_file_.c_str(), target.c_str()) != 0) {
    old_file_.clear();  // It is now the only copy, so it must stay.
  }
}

}  // namespace strata::proto
