// Windows 10 and later.

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// These need the one above.
#include <aclapi.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <clocale>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <cwctype>
#include <memory>
#include <mutex>

#include "scratch.hpp"
#include "strata/os/process.hpp"

namespace strata::os {

namespace fs = std::filesystem;

namespace {

/// An open file then hinders nobody, as far as Windows allows.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t largest_transfer = std::size_t{1} << 24U;
/// Locks keep others from reading, so a claim is one on a byte that no file has.
constexpr std::uint64_t claimed_byte = std::uint64_t{1} << 62U;

std::atomic<int> signal_holds{0};
std::atomic<bool> is_signal_waiting{false};

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;
template <class T>
using Local = std::unique_ptr<T, decltype([](T* memory) { LocalFree(memory); })>;

/// With the portable code where there is one, so that callers and messages are the same everywhere.
[[noreturn]] void fail(DWORD number = GetLastError()) {
  if (number == ERROR_NO_DATA) number = ERROR_BROKEN_PIPE;
  if (number == ERROR_PATH_NOT_FOUND) number = ERROR_FILE_NOT_FOUND;
  if (number == ERROR_SHARING_VIOLATION) number = ERROR_ACCESS_DENIED;
  const std::error_code code{static_cast<int>(number), std::system_category()};
  const std::error_condition portable = code.default_error_condition();
  const bool has_portable = portable.category() == std::generic_category();
  throw std::system_error(has_portable ? std::error_code{portable.value(), std::generic_category()} : code);
}

void check(BOOL succeeded) {
  if (!succeeded) fail();
}

HANDLE native(std::intptr_t handle) { return std::bit_cast<HANDLE>(handle); }

std::intptr_t checked(HANDLE handle) {
  check(handle != INVALID_HANDLE_VALUE);
  return reinterpret_cast<std::intptr_t>(handle);
}

HANDLE try_to_open(const Path& path, DWORD access, DWORD creation = OPEN_EXISTING) {
  return CreateFileW(path.c_str(), access, share_all, nullptr, creation, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

Handle opened(const Path& path, DWORD access) { return Handle{native(checked(try_to_open(path, access)))}; }

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return place;
}

std::size_t read_some(HANDLE file, std::span<std::byte> bytes, OVERLAPPED* place) {
  DWORD count = 0;
  if (ReadFile(file, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), largest_transfer)), &count,
               place))
    return count;
  check(GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE);
  return 0;
}

FileStatus status_by(HANDLE file) {
  if (GetFileType(file) != FILE_TYPE_DISK) return {};
  BY_HANDLE_FILE_INFORMATION about{};
  FILE_BASIC_INFO times{};
  check(GetFileInformationByHandle(file, &about));
  check(GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times));
  return {(about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0,
          about.dwVolumeSerialNumber,
          joined(about.nFileIndexHigh, about.nFileIndexLow),
          joined(about.nFileSizeHigh, about.nFileSizeLow),
          about.nNumberOfLinks,
          about.dwFileAttributes,
          times.LastWriteTime.QuadPart,
          times.ChangeTime.QuadPart};
}

bool set_deleted_on_close(HANDLE file, bool is_deleted) {
  FILE_DISPOSITION_INFO disposition{is_deleted};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// It runs in a thread of its own, and the process ends when it returns.
BOOL WINAPI wait_for_holds(DWORD /*event*/) {
  is_signal_waiting = true;
  while (signal_holds > 0) Sleep(1);
  is_signal_waiting = false;
  return FALSE;
}

/// Empty if there is none. Windows would look in the current folder too, which may be a stranger's.
Path program_on_path(const std::string& name) {
  std::wstring folders(GetEnvironmentVariableW(L"PATH", nullptr, 0), L'\0');
  GetEnvironmentVariableW(L"PATH", folders.data(), static_cast<DWORD>(folders.size()));
  std::array<wchar_t, 4096> found{};
  if (!folders.empty())
    SearchPathW(folders.c_str(), Path{name}.c_str(), L".exe", DWORD{found.size()}, found.data(), nullptr);
  return found.data();
}

}  // namespace

// Files.

File File::open_to_read(const Path& path, bool /*may_wait*/) {
  return File{checked(try_to_open(path, GENERIC_READ))};
}

File File::open_to_write(const Path& device) { return File{checked(try_to_open(device, GENERIC_WRITE))}; }

std::optional<File> File::inherited(const Path& path) {
  if (path != "/dev/stdout" && path != "/dev/stderr") return std::nullopt;
  HANDLE copy = nullptr;
  check(DuplicateHandle(GetCurrentProcess(),
                        handle_of(path == "/dev/stdout" ? Stream::output : Stream::errors),
                        GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS));
  return File{checked(copy)};
}

/// Others cannot open it before it has its permissions, as `create_fleeting` marks it for deletion at once.
File File::create(const Path& path, Readers /*readers*/) {
  constexpr DWORD access = GENERIC_READ | GENERIC_WRITE | DELETE;
  const HANDLE own = try_to_open(path, access | WRITE_DAC, CREATE_NEW);
  return File{checked(own != INVALID_HANDLE_VALUE ? own : try_to_open(path, access, CREATE_NEW))};
}

std::optional<File> File::create_fleeting(const Path& path, Readers readers) {
  if (File file = create(path, readers); set_deleted_on_close(native(file.handle_), true)) return file;
  fs::remove(path);
  return std::nullopt;
}

File::~File() {
  if (handle_ != closed) CloseHandle(native(handle_));
}

FileStatus File::status() const { return status_by(native(handle_)); }

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  OVERLAPPED place = place_at(offset);
  return read_some(native(handle_), bytes, &place);
}

std::size_t File::read(std::span<std::byte> bytes) const {
  return read_some(native(handle_), bytes, nullptr);
}

void File::write(std::string_view bytes) const {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
    check(WriteFile(native(handle_), bytes.data(), size, &count, nullptr));
  }
}

bool File::would_overwrite() const {
  const FileStatus now = status();
  LARGE_INTEGER position{};
  return now.is_regular && SetFilePointerEx(native(handle_), {}, &position, FILE_CURRENT) &&
         std::cmp_less(position.QuadPart, now.size);
}

void File::truncate() const { check(SetEndOfFile(native(handle_))); }

void File::sync() const { check(FlushFileBuffers(native(handle_))); }

void File::take_permissions_of(const Path& other) const {
  PACL list = nullptr;
  PSECURITY_DESCRIPTOR found = nullptr;
  // Some file systems have no permissions, and then there are none to lose.
  if (GetNamedSecurityInfoW(other.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, &list,
                            nullptr, &found) != ERROR_SUCCESS)
    return;
  const Local<void> owned{found};
  SetKernelObjectSecurity(native(handle_), DACL_SECURITY_INFORMATION, found);
}

void File::make_lasting(const Path& /*path*/) const { check(set_deleted_on_close(native(handle_), false)); }

void File::claim() const {
  OVERLAPPED place = place_at(claimed_byte);
  LockFileEx(native(handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
}

/// A folder cannot be locked, so a mutex is named after it.
FolderLock::FolderLock(const Path& folder) : handle_(0) {
  try {
    const FileStatus status = status_of(folder);
    const std::string name =
        "Global\\strata-" + std::to_string(status.device) + "-" + std::to_string(status.number);
    handle_ = reinterpret_cast<std::intptr_t>(CreateMutexA(nullptr, FALSE, name.c_str()));
  } catch (const std::system_error&) {
    return;
  }
  if (handle_ != 0) WaitForSingleObject(native(handle_), INFINITE);
}

FolderLock::~FolderLock() {
  if (handle_ == 0) return;
  ReleaseMutex(native(handle_));
  CloseHandle(native(handle_));
}

FileStatus status_of(const Path& path) {
  // To open a pipe would use it up.
  if (!is_plain_name(path.filename()) || path.native().starts_with(LR"(\\.\pipe\)")) return {};
  return status_by(opened(path, FILE_READ_ATTRIBUTES).get());
}

void outwait_last_write(const FileStatus& status) {
  constexpr DWORD tick_in_milliseconds = 16;
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  if (std::cmp_equal(status.touched, joined(now.dwHighDateTime, now.dwLowDateTime)))
    Sleep(2 * tick_in_milliseconds);
}

Path real_path(const Path& path) {
  const HANDLE raw = try_to_open(path, FILE_READ_ATTRIBUTES);
  if (raw == INVALID_HANDLE_VALUE) return {};
  const Handle file{raw};
  std::wstring name(GetFinalPathNameByHandleW(raw, nullptr, 0, 0), L'\0');
  // Some drives cannot tell; those have no links either.
  if (name.empty()) return fs::absolute(path).lexically_normal();
  name.resize(GetFinalPathNameByHandleW(raw, name.data(), static_cast<DWORD>(name.size()), 0));
  constexpr std::wstring_view long_share = LR"(\\?\UNC)";
  constexpr std::wstring_view long_drive = LR"(\\?\)";
  return name.starts_with(long_share) ? L'\\' + name.substr(long_share.size())
                                      : name.substr(long_drive.size());
}

bool is_plain_name(const Path& part) {
  std::wstring name = part.native();
  if (name.empty() || name == L"." || name == L"..") return true;
  // Windows drops dots and spaces at the end, so ".. " is "..".
  if (name.find(L':') != std::wstring::npos || name.back() == L'.' || name.back() == L' ') return false;
  name.resize(std::min(name.size(), name.find(L'.')));
  name.resize(name.find_last_not_of(L' ') + 1);
  std::ranges::transform(name, name.begin(),
                         [](wchar_t letter) { return static_cast<wchar_t>(std::towupper(letter)); });
  constexpr std::wstring_view digits = L"0123456789\u00b9\u00b2\u00b3";
  if (name.size() == 4 && digits.find(name.back()) != std::wstring::npos) name.back() = L'#';
  constexpr std::array devices{L"CON", L"PRN", L"AUX", L"NUL", L"COM#", L"LPT#", L"CONIN$", L"CONOUT$"};
  return std::ranges::find(devices, name) == devices.end();
}

bool is_read_only(const Path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) == FILE_ATTRIBUTE_READONLY;
}

bool is_abandoned(const Path& path) {
  const File file{reinterpret_cast<std::intptr_t>(try_to_open(path, GENERIC_READ))};
  OVERLAPPED place = place_at(claimed_byte);
  return file.handle_ != File::closed &&
         LockFileEx(native(file.handle_), LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place);
}

void replace(const Path& source, const Path& target) {
  // MinGW's headers lack these two. With them NTFS replaces even a file that is open.
  constexpr auto with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);  // FileRenameInfoEx
  constexpr unsigned char replace_as_posix_does = 3;

  const std::wstring name = fs::absolute(target).make_preferred().native();
  const std::size_t name_bytes = name.size() * sizeof(wchar_t);
  std::vector<FILE_RENAME_INFO> memory(2 + name_bytes / sizeof(FILE_RENAME_INFO) + 1);
  memory[0].FileNameLength = static_cast<DWORD>(name_bytes);
  std::memcpy(reinterpret_cast<std::byte*>(memory.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
              name_bytes);
  const Handle file = opened(source, DELETE | SYNCHRONIZE);
  const auto renames = [&](FILE_INFO_BY_HANDLE_CLASS way, unsigned char flags) {
    memory[0].ReplaceIfExists = flags;
    return SetFileInformationByHandle(file.get(), way, memory.data(),
                                      static_cast<DWORD>(std::span{memory}.size_bytes()));
  };
  check(renames(with_flags, replace_as_posix_does) || renames(FileRenameInfo, TRUE));
}

/// NTFS keeps renames in their order by its journal.
void sync_folder(const Path& /*folder*/) {}

// The process.

void use_utf8_paths() { std::setlocale(LC_CTYPE, ".UTF-8"); }

std::vector<std::string> start_command(int /*argc*/, char** /*argv*/) {
  use_utf8_paths();
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console outlives the process.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) std::atexit([] { SetConsoleOutputCP(code_page); });

  int count = 0;
  const Local<wchar_t*> wide{CommandLineToArgvW(GetCommandLineW(), &count)};
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) {
    const std::u8string argument = Path{wide.get()[index]}.u8string();
    arguments.emplace_back(argument.begin(), argument.end());
  }
  return arguments;
}

bool is_closed_pipe(int error) { return error == EPIPE || error == EINVAL; }

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::size_t terminal_width() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(Stream::output), &screen)) return 0;
  return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left) + 1;
}

SignalHold::SignalHold() {
  static std::once_flag once;
  std::call_once(once, [] { SetConsoleCtrlHandler(wait_for_holds, TRUE); });
  ++signal_holds;
}

SignalHold::~SignalHold() { --signal_holds; }

bool SignalHold::is_waiting() { return is_signal_waiting; }

std::optional<std::string> output_of(std::string program, std::string option, std::string_view input) {
  const Path path = program_on_path(program);
  if (path.empty()) fail(ERROR_FILE_NOT_FOUND);
  const File given = scratch_file();
  const File taken = scratch_file();
  given.write(input);
  check(SetFilePointerEx(native(given.handle_), {}, nullptr, FILE_BEGIN));

  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = native(given.handle_);
  start.hStdOutput = native(taken.handle_);
  start.hStdError = handle_of(Stream::errors);
  for (const HANDLE stream : {start.hStdInput, start.hStdOutput})
    check(SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
  std::wstring line = Path{std::move(program) + " " + std::move(option)}.native();
  PROCESS_INFORMATION child{};
  check(
      CreateProcessW(path.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &child));
  const Handle process{child.hProcess};
  const Handle thread{child.hThread};
  WaitForSingleObject(child.hProcess, INFINITE);
  DWORD code = 1;
  GetExitCodeProcess(child.hProcess, &code);
  return code == 0 ? std::optional{contents_of(taken)} : std::nullopt;
}

}  // namespace strata::os
