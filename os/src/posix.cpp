// Linux and macOS.

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <ctime>
#include <thread>

#include "scratch.hpp"
#include "strata/os/process.hpp"

extern char** environ;

namespace strata::os {

namespace fs = std::filesystem;

namespace {

constexpr mode_t anyone_writes = S_IWUSR | S_IWGRP | S_IWOTH;
/// macOS refuses to move more at once.
constexpr std::size_t largest_transfer = std::size_t{1} << 30U;
constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

struct HeldSignals {
  int holds = 0;
  sigset_t signals{};
};

thread_local HeldSignals held_signals;

template <std::signed_integral Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

/// The count of a read or a write, which is repeated if a signal interrupts it.
std::size_t transferred(const auto& call) {
  while (true) {
    if (const ssize_t count = call(); count >= 0 || errno != EINTR)
      return static_cast<std::size_t>(checked(count));
  }
}

int descriptor(std::intptr_t handle) { return static_cast<int>(handle); }

mode_t mode_for(File::Readers readers) {
  return S_IRUSR | S_IWUSR | (readers == File::Readers::anyone ? S_IRGRP | S_IROTH | anyone_writes : 0);
}

std::int64_t nanoseconds(const timespec& time) {
  constexpr std::uint64_t per_second = 1'000'000'000;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * per_second +
                                   static_cast<std::uint64_t>(time.tv_nsec));
}

FileStatus converted(const struct stat& status) {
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

}  // namespace

// Files.

File File::open_to_read(const Path& path, bool may_wait) {
  return File{checked(open(path.c_str(), O_RDONLY | O_CLOEXEC | (may_wait ? 0 : O_NONBLOCK)))};
}

File File::open_to_write(const Path& device) {
  return File{checked(open(device.c_str(), O_WRONLY | O_CLOEXEC))};
}

std::optional<File> File::inherited(const Path& path) {
  constexpr int most_links = 40;
  std::error_code absent;
  Path step = Path{"."} / path;
  for (int links = 0; links < most_links; ++links) {
    if (fs::equivalent(step.parent_path(), "/dev/fd", absent)) {
      const std::string name = step.filename();
      int number = -1;
      std::from_chars(name.data(), name.data() + name.size(), number);
      return File{checked(fcntl(number, F_DUPFD_CLOEXEC, 0))};
    }
    if (!fs::is_symlink(step, absent)) break;
    step = step.parent_path() / fs::read_symlink(step);
  }
  return std::nullopt;
}

File File::create(const Path& path, Readers readers) {
  return File{checked(open(path.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode_for(readers)))};
}

std::optional<File> File::create_fleeting([[maybe_unused]] const Path& path,
                                          [[maybe_unused]] Readers readers) {
#ifdef O_TMPFILE
  // Without /proc, it could not get its name later.
  if (access("/proc/self/fd", X_OK) != 0) return std::nullopt;
  const int opened = open(path.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode_for(readers));
  if (opened >= 0) return File{opened};
#endif
  return std::nullopt;
}

File::~File() {
  if (handle_ != closed) close(descriptor(handle_));
}

FileStatus File::status() const {
  struct stat status{};
  checked(fstat(descriptor(handle_), &status));
  return converted(status);
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  const std::size_t size = std::min(bytes.size(), largest_transfer);
  return transferred(
      [&] { return pread(descriptor(handle_), bytes.data(), size, static_cast<off_t>(offset)); });
}

std::size_t File::read(std::span<std::byte> bytes) const {
  return transferred([&] { return ::read(descriptor(handle_), bytes.data(), bytes.size()); });
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const std::size_t size = std::min(bytes.size(), largest_transfer);
    bytes.remove_prefix(transferred([&] { return ::write(descriptor(handle_), bytes.data(), size); }));
  }
}

bool File::would_overwrite() const {
  const FileStatus now = status();
  return now.is_regular && (checked(fcntl(descriptor(handle_), F_GETFL)) & O_APPEND) == 0 &&
         std::cmp_less(checked(lseek(descriptor(handle_), 0, SEEK_CUR)), now.size);
}

void File::truncate() const {
  checked(ftruncate(descriptor(handle_), checked(lseek(descriptor(handle_), 0, SEEK_CUR))));
}

void File::sync() const { checked(fsync(descriptor(handle_))); }

void File::take_permissions_of(const Path& other) const {
  struct stat old{};
  checked(stat(other.c_str(), &old));
  // Only root can give a file away. Others keep the group if they are in it, and else must not open the
  // file to their own.
  const bool keeps_group = fchown(descriptor(handle_), old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor(handle_), static_cast<uid_t>(-1), old.st_gid) == 0;
  const mode_t group = keeps_group ? S_IRWXG : (old.st_mode & S_IRWXO) << 3U;
  // Some file systems have no modes, and then there is none to lose.
  if (fchmod(descriptor(handle_), old.st_mode & (S_IRWXU | group | S_IRWXO)) != 0 && errno != EPERM &&
      errno != ENOTSUP)
    checked(-1);
}

void File::make_lasting(const Path& path) const {
  const std::string own = "/proc/self/fd/" + std::to_string(handle_);
  checked(linkat(AT_FDCWD, own.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW));
}

void File::claim() const { flock(descriptor(handle_), LOCK_EX); }

FolderLock::FolderLock(const Path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  while (handle_ >= 0 && flock(descriptor(handle_), LOCK_EX) != 0 && errno == EINTR) continue;
}

FolderLock::~FolderLock() {
  if (handle_ < 0) return;
  flock(descriptor(handle_), LOCK_UN);  // A child that was forked meanwhile would else hold the lock on.
  close(descriptor(handle_));
}

FileStatus status_of(const Path& path) {
  struct stat status{};
  checked(stat(path.c_str(), &status));
  return converted(status);
}

void outwait_last_write([[maybe_unused]] const FileStatus& status) {
#ifdef CLOCK_REALTIME_COARSE
  timespec now{};
  timespec tick{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  clock_getres(CLOCK_REALTIME_COARSE, &tick);
  if (status.touched == nanoseconds(now))
    std::this_thread::sleep_for(std::chrono::nanoseconds{2 * nanoseconds(tick)});
#endif
}

Path real_path(const Path& path) {
  std::error_code absent;
  return fs::canonical(path, absent);
}

bool is_plain_name(const Path& /*part*/) { return true; }

bool is_read_only(const Path& path) {
  struct stat status{};
  // Root may write anything, so the mode has to be asked as well.
  return lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         ((status.st_mode & anyone_writes) == 0 || access(path.c_str(), W_OK) != 0);
}

bool is_abandoned(const Path& path) {
  const File file{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  return flock(descriptor(file.handle_), LOCK_SH | LOCK_NB) == 0;
}

void replace(const Path& source, const Path& target) { fs::rename(source, target); }

void sync_folder(const Path& folder) {
  const int opened = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0) return;
  fsync(opened);
  close(opened);
}

// The process.

void use_utf8_paths() {}

std::vector<std::string> start_command(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A parent may have left this ignored, and a child could then not be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  return {argv + std::min(argc, 1), argv + argc};
}

bool is_closed_pipe(int error) { return error == EPIPE; }

bool is_terminal(Stream stream) {
  return isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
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

std::optional<std::string> output_of(std::string program, std::string option, std::string_view input) {
  const File given = scratch_file();
  const File taken = scratch_file();
  given.write(input);
  checked(lseek(descriptor(given.handle_), 0, SEEK_SET));

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, descriptor(given.handle_), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, descriptor(taken.handle_), STDOUT_FILENO);
  const std::array<char*, 3> arguments{program.data(), option.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) throw std::system_error(error, std::generic_category());
  int status = 0;
  if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) != 0)
    return std::nullopt;
  return contents_of(taken);
}

}  // namespace strata::os
