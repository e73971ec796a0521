#pragma once

// A file that is being written, and that no ending of the process leaves behind.
//
// Where the file system allows, it is fleeting until it is complete. Once it is not, the signals that would
// end the process are held back, and take effect when it is renamed or removed. Only a kill can strand it,
// and as a living draft is claimed, a later run can tell.

#include "strata/os/files.hpp"
#include "strata/os/process.hpp"

namespace strata::proto {

/// A new name in `folder` that listings do not show.
[[nodiscard]] std::filesystem::path hidden_name_in(const std::filesystem::path& folder,
                                                   std::string_view ending);
/// Whether it is such a name.
[[nodiscard]] bool is_hidden_name(const std::filesystem::path& path, std::string_view ending);
[[nodiscard]] bool is_draft_name(const std::filesystem::path& path);

/// Each function throws `std::system_error`.
class Draft {
 public:
  Draft(const std::filesystem::path& folder, os::File::Readers readers);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const os::File& file() const { return *file_; }
  /// Throws if a signal waits for this draft to go.
  void heed_signals() const;
  /// Gives it a hidden name in its folder, which is the last step that needs room on the disk.
  void name();
  void replace(const std::filesystem::path& target);

 private:
  std::filesystem::path name_;
  /// Set once it is not fleeting.
  std::optional<os::SignalHold> hold_;
  std::optional<os::File> file_;
};

}  // namespace strata::proto
