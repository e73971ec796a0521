#pragma once

// A file that is being written, and that no ending of the process leaves behind.
//
// Where the file system allows, it has no name until it is complete. While it has one, the signals that would
// end the process are held back, and take effect once it is renamed or removed. Only SIGKILL can strand it,
// and as a living draft is locked, a later run can tell.

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <system_error>

namespace strata::proto {

/// Returns the result of a system call, or throws its `std::system_error`.
template <std::signed_integral Result>
Result checked_call(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

/// Holds back, in this thread, the signals by which a user ends a process. Holds may overlap in any order.
class SignalHold {
 public:
  SignalHold();
  SignalHold(const SignalHold&) = delete;
  SignalHold& operator=(const SignalHold&) = delete;
  ~SignalHold();

  /// Whether one has come, so that the work should be given up.
  [[nodiscard]] static bool is_waiting();
};

/// A new name in `folder` that listings do not show.
[[nodiscard]] std::filesystem::path hidden_name_in(const std::filesystem::path& folder,
                                                   std::string_view ending);
/// Whether it is such a name.
[[nodiscard]] bool is_hidden_name(const std::filesystem::path& path, std::string_view ending);
[[nodiscard]] bool is_draft_name(const std::filesystem::path& path);
/// Whether it is a draft whose process is gone.
[[nodiscard]] bool is_stranded_draft(const std::filesystem::path& path);

/// Each function throws `std::system_error`.
class Draft {
 public:
  Draft(std::filesystem::path folder, mode_t mode);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Throws if a signal waits for this draft to go.
  void heed_signals() const;
  /// Gives it a hidden name in its folder, which is the last step that needs room on the disk.
  void name();
  void replace(const std::filesystem::path& target);

 private:
  std::filesystem::path folder_;
  std::optional<SignalHold> hold_;
  int descriptor_ = -1;
  std::filesystem::path name_;
};

}  // namespace strata::proto
