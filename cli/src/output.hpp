#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>

namespace strata::cli {

enum class Stream : std::uint8_t { output, errors };

bool is_terminal(Stream stream);
/// On a terminal, unless NO_COLOR is set.
bool wants_color(Stream stream);

/// The format that a file's extension stands for: "json", "dot", "svg", "png", or else "text".
std::string format_of(const std::string& path);

/// Throws a `UsageError` if a report would replace its model, or pass for one.
void check_report_path(const std::string& path, const std::string& model);

/// Runs `write` on standard output if `path` is empty or "-". Otherwise it writes a temporary file,
/// which replaces `path` only when it is complete. Throws a `UsageError` if that fails.
void write_output(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace strata::cli
