#pragma once

// What Strata needs of its process and of others.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strata::os {

/// Lets paths convert from and to UTF-8, where the C library would use a code page.
void use_utf8_paths();

/// Returns the arguments in UTF-8, after the program's name. From then on the standard streams are binary,
/// and a closed pipe or a limit on the size of files is an error and does not end the process.
[[nodiscard]] std::vector<std::string> start_command(int argc, char** argv);
/// Whether this `errno` of a write means that the pipe has no reader.
[[nodiscard]] bool is_closed_pipe(int error);

enum class Stream : std::uint8_t { output, errors };

/// One that understands escape sequences.
[[nodiscard]] bool is_terminal(Stream stream);
/// The columns of the terminal that the output goes to, or 0.
[[nodiscard]] std::size_t terminal_width();

/// Holds back the signals by which a user ends a process. Holds may overlap in any order.
class SignalHold {
 public:
  SignalHold();
  SignalHold(const SignalHold&) = delete;
  SignalHold& operator=(const SignalHold&) = delete;
  ~SignalHold();

  /// Whether one has come, so that the work should be given up.
  [[nodiscard]] static bool is_waiting();
};

/// What a program on the PATH writes for this input, or nothing if it fails. Throws `std::system_error` if it
/// cannot be started. The option has no spaces or quotes.
[[nodiscard]] std::optional<std::string> output_of(std::string program, std::string option,
                                                   std::string_view input);

}  // namespace strata::os
